/** What can be done to a seat, and by whom. */

import { BOTS, botTitle } from "../game/bots.js";
import { button } from "../lib/buttons.js";
import { ask, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { isOneDevice } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { keepOpenReminder } from "../peers/storage.js";
import { showLink } from "../widgets/links.js";
import { nameForm } from "./joining.js";
import { isAbsent } from "./presence.js";
import { seatPath } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */
/**
 * A player, or someone who sits out, and so has no `state`.
 * @typedef {import("../game/types.js").View["sitting_out"][number] & Partial<import("../game/types.js").Player>} Person
 */
/** @typedef {[offered: unknown, label: string, icon: string, work: () => unknown]} Choice */

/** @param {Session} session @param {Person} person */
export function seatChoices(session, person) {
  const { member, status, rematch, players, sitting_out, former_host } = session.view;
  // Once there is a next game, the seats that matter are in that one.
  if (!member || rematch) return [];
  const { seat, bot, pencil, state } = person;
  const [mine, { host }] = [seat === member.seat, member];
  const maySetAside = host || (member.stand_in && isAbsent(person));
  const hasLink = !bot && !pencil && !person.needs_link;
  const keepsLink = person.name === former_host; // it takes the role back from an elected host
  // A table needs a person to be its host.
  const isLastPerson = [...players.filter((other) => !other.bot), ...sitting_out].every(
    (other) => other.seat === seat || other.pencil || ("needs_link" in other && other.needs_link),
  );
  /** @type {Choice[]} */
  const choices = [
    ...(status === "lobby" ? lobbyChoices(session, person, maySetAside) : []),
    [
      host &&
        !mine &&
        !isOneDevice &&
        !keepsLink &&
        !(status === "lobby" && bot && !person.finished_by),
      pencil ? _("Move to a phone") : bot ? _("Give the seat to a person") : _("Make a new link"),
      "link",
      () => reissue(session, person),
    ],
    [
      host && !mine && hasLink && !isOneDevice,
      _("Make them the host"),
      "star",
      () => crown(session, person),
    ],
    [
      maySetAside && status === "playing" && !bot && state === "in" && !isLastPerson,
      _("Hand the seat to a bot"),
      "bot",
      () => handToBot(session, person),
    ],
    [
      (host || member.stand_in) && pencil && bot && status !== "finished",
      _("Take the seat back from the bot"),
      "pencil",
      () => session.call("DELETE", `/seats/${seat}/bot`),
    ],
    [
      status === "lobby" && !mine && !keepsLink && (host || (member.stand_in && bot)),
      _("Remove from the game"),
      "trash",
      () => remove(session, person),
    ],
  ];
  return choices.filter(([offered]) => offered);
}

/** @param {Session} session @param {Person} person @param {boolean} maySetAside @returns {Choice[]} */
function lobbyChoices(session, person, maySetAside) {
  const { member, players } = session.view;
  const { seat, bot, pencil } = person;
  const [mine, host] = [seat === member?.seat, member?.host];
  const inCharge = host || member?.stand_in;
  const place = players.findIndex((player) => player.seat === seat);
  const plays = place >= 0;
  const post = (/** @type {string} */ what) => () => session.call("POST", `/seats/${seat}/${what}`);
  const giveShips = async () => (await import("./no-phone.js")).offerFleet(session, person);
  return [
    [mine, _("Change my name"), "pencil", () => rename(session, person)],
    [host && pencil, _("Change the name"), "pencil", () => rename(session, person)],
    [inCharge && pencil && plays, _("Give them new ships"), "boat", giveShips],
    [
      host && bot && !person.finished_by,
      _("Pick an easier or harder bot"),
      "bot",
      () => swapBot(session, person),
    ],
    [host && place > 0, _("Play earlier"), "up", () => moveSeat(session, seat, place - 1)],
    [
      host && plays && place < players.length - 1,
      _("Play later"),
      "down",
      () => moveSeat(session, seat, place + 1),
    ],
    [
      (mine || maySetAside) && plays && !bot && !isOneDevice,
      _("Sit this game out"),
      "clock",
      post("sit-out"),
    ],
    [
      (mine || inCharge) && !plays && !person.needs_link,
      _("Play this game"),
      "play",
      post("sit-in"),
    ],
  ];
}

/** @param {Session} session @param {Person} person */
export function openSeat(session, person) {
  const buttons = seatChoices(session, person).map(([, label, drawing, work]) => {
    const choose = () => {
      dialog.close();
      return work();
    };
    return button(label, choose, { icon: drawing, kind: "quiet" });
  });
  const dialog = openDialog(isolated(person.name), h("div", { class: "menu" }, buttons));
}

/** @param {string} title @param {string | null} text @param {(bot: string) => Promise<unknown>} use */
export function chooseBot(title, text, use) {
  const buttons = Object.entries(BOTS).map(([bot, { about }]) => {
    const choose = async () => {
      await use(bot);
      dialog.close();
    };
    const label = h("span", null, h("b", null, botTitle(bot)), h("small", null, about));
    return button(label, choose, { icon: "bot", kind: "bot-choice" });
  });
  const dialog = openDialog(
    title,
    text && h("p", null, text),
    h("div", { class: "stack tight" }, buttons),
  );
}

/** @param {Session} session @param {Person} player */
function rename(session, { seat, name: oldName, pencil }) {
  const save = async (/** @type {string} */ name) => {
    const { code, room, results_version } = session.view;
    const hasPast = (code !== room || results_version) && name.trim() !== oldName;
    const same_person = hasPast ? await askIfSamePerson(oldName, name.trim()) : true;
    if (same_person === null) return;
    await session.call("PATCH", `/seats/${seat}`, { name, same_person });
    dialog.close();
    if (!same_person && !pencil) await session.reopen(); // the seat has another id
  };
  const title = pencil ? _("Change the name") : _("Change my name");
  const dialog = openDialog(title, nameForm(_("Save"), save, oldName, !pencil));
}

/** Null if the question is closed. @param {string} before @param {string} after @returns {Promise<boolean | null>} */
function askIfSamePerson(before, after) {
  const blanks = { before: isolated(before), after: isolated(after) };
  const dialog = openDialog(
    _("Is {after} the same person as {before}?", blanks),
    h("p", null, _("If so, {before}’s past results go under the new name.", blanks)),
    h(
      "div",
      { class: "row end" },
      button(_("Someone else"), () => dialog.close("other")),
      button(_("The same person"), () => dialog.close("same"), { kind: "primary" }),
    ),
  );
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? dialog.returnValue === "same" : null);
  });
}

/** @param {Session} session @param {Person} player */
async function crown(session, { seat, name }) {
  const text = [
    _("They will start the games and look after the seats. Only they can hand it back."),
    keepOpenReminder(),
  ].join(" ");
  if (
    await ask({
      title: _("Make {player} the host?", { player: isolated(name) }),
      text,
      yes: _("Pass it on"),
    })
  )
    await session.call("POST", `/seats/${seat}/host`);
}

/** @param {Session} session @param {number} moving @param {number} place */
function moveSeat(session, moving, place) {
  const order = session.view.players.map(({ seat }) => seat).filter((seat) => seat !== moving);
  order.splice(place, 0, moving);
  return session.call("PUT", "/seats", { order });
}

/** @param {Session} session @param {Person} player */
function swapBot(session, { seat }) {
  chooseBot(_("Pick a bot"), null, async (bot) => {
    const { replaceBot } = await import("./bot-lobby.js");
    await replaceBot(session.call, session.view.players, seat, bot);
  });
}

/** @param {Session} session @param {Person} player */
async function remove(session, { seat, name, bot }) {
  const question = {
    title: _("Remove {player}?", { player: isolated(name) }),
    yes: _("Remove"),
    danger: true,
  };
  if (bot || (await ask(question))) await session.call("DELETE", `/seats/${seat}`);
}

/** @param {Session} session @param {Person} player */
async function reissue(session, player) {
  const blanks = { player: isolated(player.name) };
  const text = _(
    "Whoever opens it takes over this seat and its ships. The old link stops working, and the table is told.",
  );
  if (!(await ask({ title: _("A new link for {player}?", blanks), text, yes: _("Make the link") })))
    return;
  const { token } = await session.call("POST", `/seats/${player.seat}/link`);
  const advice = _(
    "Let {player} scan this, or send it to them. Don’t open it yourself: it shows their ships.",
    blanks,
  );
  await showLink(_("{player}’s new link", blanks), advice, seatPath(session.code, token));
}

/** @param {Session} session @param {Person} player */
export function handToBot(session, { seat, name, pencil }) {
  const player = isolated(name);
  const text = pencil
    ? _("The bot plays on with these ships, until this game ends or you take the seat back.")
    : session.view.member?.host && name !== session.view.former_host
      ? _(
          "The bot finishes this game with these ships. {player}’s link stops working, and they sit out until you make a new one.",
          { player },
        )
      : _("The bot plays on with these ships until {player} is back. The table is told.", {
          player,
        });
  chooseBot(_("Hand {player}’s seat to…", { player }), text, (bot) =>
    session.call("POST", `/seats/${seat}/bot`, { bot }),
  );
}
