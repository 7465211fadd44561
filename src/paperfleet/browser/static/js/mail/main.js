/** The accept and stop pages that e-mails link to. Mail scanners open links, so only a button acts. */

import { api } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action, showError } from "../lib/notify.js";
import { isolated } from "../lib/words.js";

/** @typedef {{code: string, host: string, name: string, state: string}} Letter */

const card = byId("answer");
const problem = byId("problem");
const token = location.hash.slice(1).replace(/\W/g, "");

/** @param {string} title @param {string} text @param {HTMLElement} [choice] */
function show(title, text, choice) {
  fill(
    card,
    h("h1", null, title),
    h("p", null, text),
    choice && h("div", { class: "row" }, choice),
  );
}

/** @param {string} label @param {() => Promise<void>} work */
function choice(label, work) {
  const onclick = action(work, problem);
  return h("button", { type: "button", class: "button primary large", onclick }, label);
}

/** @param {Letter} letter */
function offerSeat({ code, host, name, state }) {
  const seat = `/g/${code}#${token}`;
  if (state === "active") {
    const open = h("a", { class: "button primary large", href: seat }, _("Open the game"));
    show(_("You have accepted"), _("You will get an e-mail whenever it is your turn."), open);
    return;
  }
  show(
    _("Hello, {player}", { player: isolated(name) }),
    _(
      "If you accept, you get an e-mail whenever it is your turn in {host}'s game of Battleship. Reply with your shots, or play here. You can stop the mail at any time.",
      { host: isolated(host) },
    ),
    choice(_("Accept and play"), async () => {
      await api("/ui/mail/accept", { method: "POST", token });
      location.assign(seat);
    }),
  );
}

/** @param {Letter} letter */
function offerStop({ state }) {
  const stopped = () =>
    show(
      _("The mail has stopped"),
      _("If you change your mind, reply {START} to our last e-mail.", {
        START: pgettext("mail keyword", "START"),
      }),
    );
  if (state === "stopped") {
    stopped();
    return;
  }
  show(
    _("Stop the mail?"),
    _(
      "You will get no more e-mail from this site: no turns, in any game, and no invitations. If you have a seat in a game, it stays yours, and its links still work.",
    ),
    choice(_("Stop all mail"), async () => {
      await api("/ui/mail/stop", { method: "POST", token });
      stopped();
    }),
  );
}

addEventListener("hashchange", () => location.reload());
api("/ui/mail/letter", { token })
  .then(card.dataset.purpose === "accept" ? offerSeat : offerStop)
  .catch((error) => showError(error, problem));
