/** The pages that e-mails link to. Mail scanners open links, so only a button acts. */

import { api } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action, showError } from "../lib/notify.js";
import { isolated } from "../lib/words.js";

/** @typedef {{question: string, cells: string}} Offer what a letter read back, while it waits */
/** @typedef {{code: string, host: string, name: string, state: string, offer: Offer | null, instead: string}} Letter */

const card = byId("answer");
const problem = byId("problem");
const token = location.hash.slice(1).replace(/\W/g, "");

/** @param {string} title @param {string} text @param {HTMLElement} [choice] */
function show(title, text, choice) {
  fill(
    card,
    h("h1", null, title),
    text && h("p", null, text),
    choice && h("div", { class: "row" }, choice),
  );
}

/** @param {string} label @param {() => Promise<void>} work */
function choice(label, work) {
  const onclick = action(work, problem);
  return h("button", { type: "button", class: "button primary large", onclick }, label);
}

/** @param {string} code */
const openGame = (code) =>
  h("a", { class: "button primary large", href: `/g/${code}#${token}` }, _("Open the game"));

/** @param {Letter} letter */
function offerSeat({ code, host, name, state }) {
  if (state === "active") {
    show(
      _("You have accepted"),
      _("You will get an e-mail whenever it is your turn."),
      openGame(code),
    );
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
      location.assign(openGame(code).href);
    }),
  );
}

/** @param {Letter} letter */
function offerMove({ code, offer, instead }) {
  if (!offer) {
    const why = instead || _("This has been answered already, or the game has moved on.");
    show(_("Nothing waits to be confirmed"), why, openGame(code));
    return;
  }
  const confirm = choice(_("Confirm"), async () => {
    const { told } = await api("/ui/mail/confirm", { method: "POST", token });
    show(_("Confirmed"), told, openGame(code));
  });
  show(offer.question, offer.cells, confirm);
  card.append(h("p", null, _("If not, just close this page.")));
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

/** @type {Record<string, (letter: Letter) => void>} */
const PAGES = { accept: offerSeat, confirm: offerMove, stop: offerStop };

addEventListener("hashchange", () => location.reload());
api("/ui/mail/letter", { token })
  .then(PAGES[card.dataset.purpose ?? ""])
  .catch((error) => showError(error, problem));
