/** Resigning, leaving and deleting. A host who goes says who is the host next. */

import { ask } from "../lib/dialog.js";
import { field, h, select } from "../lib/dom.js";
import { go, isOneDevice } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { keepOpenReminder } from "../peers/storage.js";
import { isAbsent } from "./presence.js";
import { leadOn } from "./room.js";
import { forgetSeats } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./seat-options.js").Person} Person */

/** Those whom a host could hand over to, the likeliest to stay first. @param {Session} session */
function successors({ view: { member, players, sitting_out } }) {
  /** @type {Person[]} */
  const everyone = member?.host && !isOneDevice ? [...players, ...sitting_out] : [];
  const doubts = (/** @type {Person} */ person) =>
    4 * Number(isAbsent(person)) + 2 * Number(person.state !== "in") + Number(!!person.by_mail);
  return everyone
    .filter(({ bot, pencil, host, needs_link }) => !bot && !pencil && !host && !needs_link)
    .sort((one, other) => doubts(one) - doubts(other));
}

/**
 * @param {Person[]} people
 * @param {string | null} staying the label for keeping the role, if that is a choice
 * @param {number} chosen a seat, or 0 to keep the role
 */
function hostChooser(people, staying, chosen) {
  /** @type {[number, string][]} */
  const options = people.map(({ seat, name }) => [seat, isolated(name)]);
  const list = select(staying ? [...options, [0, staying]] : options, chosen);
  const element = people.length > 0 && field(_("The host from now on"), list);
  return { element, seat: () => Number(list.value) };
}

/** @param {string} sentence @param {HTMLElement | false} chooser */
const withChooser = (sentence, chooser) =>
  h("span", { class: "stack" }, h("span", null, sentence), chooser);

/** @param {Session} session */
export async function resign(session) {
  const people = successors(session);
  const goesOn = session.view.players.filter(({ state }) => state === "in").length > 2;
  const host = hostChooser(people, _("Still me"), (goesOn && people[0]?.seat) || 0);
  const sentence = _("You will be out of the game for good, but you can keep watching.");
  const text = withChooser([sentence, keepOpenReminder()].join(" "), host.element);
  if (!(await ask({ title: _("Resign?"), text, yes: _("Resign"), no: _("Play on"), danger: true })))
    return;
  if (host.seat()) await session.call("POST", `/seats/${host.seat()}/host`);
  await session.call("POST", "/resign");
}

/** @param {Session} session */
export async function leave(session) {
  const { member, status } = session.view;
  const people = successors(session);
  const host = hostChooser(people, null, people[0]?.seat ?? 0);
  const sentence =
    status === "lobby"
      ? _("You give up your seat and your link.")
      : status === "playing" && session.me?.state === "in"
        ? _("You resign, and sit out the next games until you come back.")
        : _("You sit out the next games until you come back.");
  const text = withChooser(sentence, host.element);
  if (!(await ask({ title: _("Leave the game?"), text, yes: _("Leave"), no: _("Stay") }))) return;
  if (host.seat()) await session.call("POST", `/seats/${host.seat()}/host`);
  if (status === "lobby") {
    await session.call("DELETE", `/seats/${member?.seat}`);
    forgetSeats(session.code, session.token);
  } else await session.call("POST", "/leave");
  go("/");
}

/** @param {Session} session */
export async function deleteGame(session) {
  const { code, room, rematch } = session.view;
  const hasOthers = code !== room || rematch;
  const text = hasOthers
    ? _(
        "It is deleted for every player, with its record and its result. The room’s other games stay. This can’t be undone.",
      )
    : _("It is deleted for every player, with its record. This can’t be undone.");
  if (
    !(await ask({
      title: _("Delete the game?"),
      text,
      yes: _("Delete"),
      no: _("Keep it"),
      danger: true,
    }))
  )
    return;
  await session.call("DELETE");
  if (hasOthers && (await leadOn(room))) return;
  forgetSeats(code);
  go("/");
}
