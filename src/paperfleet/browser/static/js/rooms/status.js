/** Whose turn it is. */

import { outcome } from "../game/reports.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext, richText } from "../lib/i18n.js";
import { fromNow, shortened } from "../lib/words.js";
import { distinctName } from "../widgets/names.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
export function turnStatus(session) {
  const [heading, detail] = [h("h1"), h("p")];
  const element = h("div", { class: "status" }, heading, detail);

  function draw() {
    const { words, isOurs } = headingOf(session);
    const classes = [isOurs && "marked", Array.isArray(words) && "naming"];
    fill(heading, h("span", { class: classes }, words));
    fill(
      detail,
      details(session).map((text) => text && h("span", null, text)),
    );
  }

  return { element, draw };
}

/** @param {Session} session */
function headingOf({ view, viewpoint, reader, sharing }) {
  if (view.turn === null) return { words: outcome(view.winners, reader), isOurs: true };
  const player = distinctName(
    view.turn,
    view.players.map(({ name }) => name),
  );
  if (viewpoint.covered && sharing.some((person) => person.name === view.turn))
    return { words: richText("Pass to {player}", { player }), isOurs: true };
  if (view.turn === reader && !sharing.length) return { words: _("Your turn"), isOurs: true };
  return { words: richText("{player}’s turn", { player }), isOurs: view.turn === view.you?.name };
}

/** @param {Session} session */
function details(session) {
  const { status, rounds, next_round, due_at, by_resignation } = session.view;
  if (status === "finished")
    return [
      by_resignation
        ? ngettext(
            "By resignation, after {count} round",
            "By resignation, after {count} rounds",
            rounds.length,
          )
        : ngettext("{count} round", "{count} rounds", rounds.length),
    ];
  const due =
    due_at !== null &&
    (due_at < Date.now() / 1000
      ? // Translators: Here and in "Due {when}", {when} is like "in 3 days", "2 hours ago" or "just
        // now".
        _("Was due {when}", { when: fromNow(due_at) })
      : _("Due {when}", { when: fromNow(due_at) }));
  return [
    _("Round {round}", { round: next_round ?? 1 }),
    handling(session) || due || role(session),
  ];
}

/** @param {Session} session */
function handling({ viewpoint, view }) {
  if (viewpoint.covered) return _("Ships hidden");
  const called = view.players.find(({ seat }) => seat === viewpoint.callingFor);
  return called && _("Calling for {player}", { player: shortened(called.name, 10) });
}

/** @param {Session} session */
function role({ view, me }) {
  if (!me) return view.member ? _("Sitting out") : _("Watching");
  return me.state !== "in" && _("You’re out");
}
