/** What this browser keeps: its seats, each seat's private notes, and preferences. */

import { outcomeOf, recordDuel } from "../game/results.js";
import { isStatic, tableKey } from "../lib/edition.js";
import { stored } from "../lib/storage.js";
import { forgetTable, keepTable, tables, thisTable } from "../peers/storage.js";

/**
 * @typedef {object} SavedSeat
 * @property {string} code
 * @property {string} [room] missing from seats that were saved before rooms had standings
 * @property {string} [table] the key of its table, if a phone hosts it
 * @property {string} token
 * @property {number} seat
 * @property {string} name
 * @property {string} base the game: "paper", "classic" or "salvo"
 * @property {string[]} others
 * @property {boolean} finished
 * @property {import("../game/results.js").Outcome} [outcome] missing if an older page saw the end
 * @property {boolean} [isLost] its token is dead. It stays as the way to a table that this phone keeps.
 * @property {number} seen epoch seconds
 *
 * @typedef {object} Notes
 * @property {string[]} aimed
 * @property {Record<string, Record<string, import("../widgets/board.js").PencilMark>>} marks by seat, then cell
 * @property {number | null} opponent the seat whose marks are showing
 */

/** @typedef {import("../game/types.js").View} View */

const MOST_FINISHED = 30;
const FIRST_SEAT = 1;

export const seats = stored("seats", /** @type {SavedSeat[]} */ ([]));

export const preferences = stored("preferences", {
  name: "",
  muted: false,
  oneTap: false,
  tipsSeen: /** @type {string[]} */ ([]),
});

/** @param {Partial<ReturnType<typeof preferences.get>>} changes */
export const prefer = (changes) => preferences.update((old) => ({ ...old, ...changes }));

/** @param {string} code @param {number} seat */
export const notesOf = (code, seat) =>
  stored(`notes:${code}:${seat}`, /** @type {Notes} */ ({ aimed: [], marks: {}, opponent: null }));

/** @param {string} code @param {string} token */
export const seatPath = (code, token) => `/g/${code}#${token}`;

/** A fleet that is placed, but perhaps not sent. @param {string} code @param {number} seat */
export const draftOf = (code, seat, table = tableKey) =>
  stored(
    `draft:${code}:${seat}${table ? `:${table}` : ""}`,
    /** @type {import("../game/types.js").Fleet | null} */ (null),
  );

/** Who is muted, and the turn on which "Keep waiting" was chosen. @param {string} room */
export const choicesIn = (room) =>
  stored(`room:${room}`, { muted: /** @type {string[]} */ ([]), mutedAll: false, waitingFor: "" });

/** Any phone can claim any code, so a token or a fleet belongs to its table. @param {SavedSeat} seat */
const isAt = (seat, table = tableKey) => (seat.table ?? null) === table;

/** This browser's seats in a game's room. @param {{code: string, room: string}} game */
export function savedSeatsIn({ code, room }, table = tableKey) {
  const here = seats
    .get()
    .filter((seat) => isAt(seat, table))
    .filter((seat) => seat.code === code || (seat.room ?? seat.code) === room);
  return here.filter(({ token }, place) => here.findIndex((s) => s.token === token) === place);
}

/** Those that can still be played. @param {{code: string, room: string}} game */
export const liveSeatsIn = (game) => savedSeatsIn(game).filter(({ isLost }) => !isLost);

/**
 * Put a seat first in the list, in place of the same person's seat in the room's earlier games.
 * Only finished games ever drop off its end, and only those that a server keeps.
 * @param {View} view
 * @param {string} token
 * @param {number} [seen]
 */
export function rememberSeat(view, token, seen = Math.floor(Date.now() / 1000)) {
  const { code, room, member, rules, players, status } = view;
  if (!member) return;
  const { seat, name } = member;
  const others = players.map((player) => player.name).filter((other) => other !== name);
  const saved = {
    code,
    room,
    token,
    seat,
    name,
    base: rules.base,
    others,
    table: tableKey ?? undefined,
  };
  const isReplaced = (/** @type {SavedSeat} */ old) =>
    isAt(old) &&
    (old.isLost ||
      old.token === token ||
      ((old.room === room || old.code === code) && old.seat === seat));
  for (const old of seats.get()) if (isReplaced(old) && old.code !== code) forgetSheet(old);
  if (status !== "lobby") draftOf(code, seat).remove();
  seats.update((all) => [
    { ...saved, finished: status === "finished", outcome: outcomeOf(view), seen },
    ...all.filter((old) => !isReplaced(old)),
  ]);
  recordDuel(view);
  const table = thisTable();
  // Guests know the phone by its owner's name, which can change until the start.
  if (tableKey && table?.keys && seat === FIRST_SEAT && table.host !== name)
    keepTable(tableKey, { ...table, host: name });
  if (isStatic) return;
  const finished = seats.get().filter((each) => each.finished);
  for (const old of finished.sort((a, b) => b.seen - a.seen).slice(MOST_FINISHED)) forgetGame(old);
}

/** With no server, a room's games go with the last seat that leads to them. @param {SavedSeat} seat */
export async function forgetGame({ code, room = code, token, table }) {
  forgetSeats(code, token, table);
  if (!isStatic || savedSeatsIn({ code, room }, table).length) return;
  const isHere = !table || tables.get()[table]?.keys;
  if (table && tables.get()[table]?.room === room) forgetTable(table);
  if (isHere) await (await import("../site/forgetting.js")).eraseRoom(room);
}

const seatsAtThisTable = () => seats.get().filter((seat) => isAt(seat));

/** Its token no longer works. @param {string} code @param {string | null} token */
export function loseSeat(code, token) {
  if (!thisTable()?.keys || seatsAtThisTable().length > 1) return forgetSeats(code, token);
  seats.update((all) =>
    all.map((seat) => (isAt(seat) && seat.token === token ? { ...seat, isLost: true } : seat)),
  );
}

/** Its host has deleted the whole room. A copy of it that was restored on this phone stays. */
export function forgetJoinedTable() {
  if (!tableKey || thisTable()?.keys) return;
  for (const { code } of seatsAtThisTable()) forgetSeats(code);
  forgetTable(tableKey);
}

/** @param {SavedSeat} saved */
function forgetSheet({ code, seat, table }) {
  notesOf(code, seat).remove();
  draftOf(code, seat, table).remove();
}

/** @param {string} code @param {string | null} [token] only this seat */
export function forgetSeats(code, token, table = tableKey) {
  const goes = (/** @type {SavedSeat} */ seat) =>
    isAt(seat, table) && seat.code === code && (!token || seat.token === token);
  for (const seat of seats.get().filter(goes)) forgetSheet(seat);
  seats.update((all) => all.filter((seat) => !goes(seat)));
}
