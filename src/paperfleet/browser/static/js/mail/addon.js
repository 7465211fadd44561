/** Mail in the game page: its buttons, and a warning to the host when mail isn't delivered. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { isolated, listing } from "../lib/words.js";

/**
 * @typedef {object} Person
 * @property {string} id
 * @property {string} name
 * @property {string | null} address
 * @property {boolean} mine
 * @property {string} language of their letters
 * @property {"invited" | "declined" | "active" | "stopped" | "ended"} state
 * @property {"retrying" | "refused" | "rejected" | "bounced" | "unclear" | "looping" | null} problem
 * @property {boolean} waiting
 * @property {boolean} unanswered invited to take a seat, and has not said yes or no
 */
/** @typedef {{sender: string | null, reading: boolean, sending: boolean, local_links: boolean, people: Person[]}} Status */

const CHECK_EVERY_MS = 10_000;

/** @param {import("../rooms/addons.js").GamePage} game */
export default function (game) {
  if (isStatic || !game.token) return;
  const summaries = [h("p", { class: "note" }), h("p", { class: "note" })];
  let watching = true;

  /** @returns {Promise<Status>} */
  async function load() {
    /** @type {Status} */
    const status = await api(`/ui/games/${game.code}/mail`, { token: game.token });
    watching = status.people.length > 0;
    // With no mailbox, all that is left to do is to remove an address.
    inviting.hidden = !status.sender;
    inMenu.hidden = !status.sender && !watching;
    for (const summary of summaries) fill(summary, summarise(status, !game.view.rounds.length));
    return status;
  }
  // The game shows its own message when the server is out of reach.
  const check = () => watching && !document.hidden && load().catch(() => {});
  const open = async () => (await import("./dialog.js")).openMailDialog(game, load);

  const invite = button(_("Invite by e-mail"), open, { icon: "mail" });
  const inviting = h(
    "div",
    { class: "stack tight", hidden: true },
    h("div", { class: "row" }, invite),
    summaries[0],
  );
  const inMenu = button(_("Play by e-mail"), open, { icon: "mail", kind: "quiet", hidden: true });
  game.slot("invite").append(inviting);
  game.slot("panel").append(summaries[1] ?? "");
  game.slot("menu").append(inMenu);

  async function mayStart() {
    const { people } = await load();
    const silent = people.filter((person) => person.unanswered);
    if (!silent.length) return true;
    return ask({
      title: _("Start without {names}?", {
        names: listing(silent.map((person) => isolated(person.name))),
      }),
      text: _(
        "An invitation by e-mail has had no yes so far, and nobody can join after the start.",
      ),
      yes: _("Start anyway"),
    });
  }
  document.addEventListener("before-start", (event) => {
    /** @type {CustomEvent} */ (event).detail.checks.push(mayStart);
  });

  const seatsChanged = changeDetector();
  game.onView((view) => {
    const seats = view.players.map((player) => [player.seat, player.by_mail]);
    if (!seatsChanged(view.status, seats)) return;
    watching ||= view.players.some((player) => player.by_mail);
    check();
  });
  setInterval(check, CHECK_EVERY_MS);
  document.addEventListener("visibilitychange", check);
}

/** @param {Status} status @param {boolean} early */
function summarise({ sender, reading, sending, people }, early) {
  const names = (/** @type {(person: Person) => unknown} */ test) =>
    listing(people.filter(test).map((person) => isolated(person.name)));
  const current = (/** @type {Person} */ person) => ["invited", "active"].includes(person.state);
  if (!people.some(current)) return "";
  if (!sender) return _("No mail is being sent: this server has no mailbox set up.");
  if (!reading) return _("Replies by e-mail can't be read just now. They are safe, and will wait.");
  if (!sending && people.some((person) => person.waiting)) {
    return _("E-mail can't be sent just now. It is kept, and will go later.");
  }
  const stuck = names((person) => current(person) && person.problem);
  if (stuck)
    return _("There is trouble with mail for {names}. See “Play by e-mail” in the menu.", {
      names: stuck,
    });
  const invited = early && names((person) => person.state === "invited");
  return invited ? _("Invited by e-mail, with no answer yet: {names}.", { names: invited }) : "";
}
