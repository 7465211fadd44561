/** Voting for a new host, when the host has been away for a whole game. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { showError, toast } from "../lib/notify.js";
import { isolated } from "../lib/words.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {{name: string, seat: number, votes_for: number | null}} Voter */
/** @typedef {{needed: number, voters: Voter[]}} Ballot */

/** @param {Session} session */
export async function openElection(session) {
  const { players, sitting_out } = session.view;
  const host = isolated([...players, ...sitting_out].find((person) => person.host)?.name ?? "");
  const content = h("div", { class: "stack tight" });

  /** @param {Ballot} ballot */
  function show({ needed, voters }) {
    const me = voters.find(({ seat }) => seat === session.view.member?.seat);
    const row = (/** @type {Voter} */ { name, seat }) => {
      const votes = voters.filter(({ votes_for }) => votes_for === seat).length;
      return h(
        "li",
        null,
        h("bdi", { class: "grow seat-name" }, name),
        h(
          "span",
          { class: "small muted" },
          votes > 0 && ngettext("{count} vote", "{count} votes", votes),
        ),
        me &&
          button(_("Vote"), () => session.call("POST", `/seats/${seat}/vote`), {
            kind: "small",
            icon: me.votes_for === seat ? "check" : undefined,
            "aria-label": _("Vote for {player}", { player: name }),
            "aria-pressed": me.votes_for === seat,
            "data-key": seat,
          }),
      );
    };
    fill(
      content,
      h(
        "p",
        null,
        me
          ? ngettext("It takes {spelled} vote.", "It takes {spelled} votes.", needed)
          : _("Only those who have finished a game with {host} can vote or be elected.", { host }),
      ),
      h("ul", { class: "ruled seats bench" }, voters.map(row)),
    );
  }

  const load = async () =>
    show(await api(`${session.path}/election`, { token: session.viewpoint.token }));
  await load();
  const about = _(
    "The new host can change the rules and make links, but can’t delete earlier games. {host} takes the role back by coming back.",
    { host },
  );
  const dialog = openDialog(
    _("Elect a new host"),
    content,
    h("p", { class: "small muted" }, about),
  );
  session.listen((view, before) => {
    if (!dialog.open || view.version === before.version) return;
    if (view.election) return load().catch(showError);
    dialog.close();
    // It was shown inside the dialog, and has gone with it.
    const outcome = view.notices.at(-1);
    if (outcome && outcome.id !== before.notices.at(-1)?.id) toast(outcome.text);
  });
}
