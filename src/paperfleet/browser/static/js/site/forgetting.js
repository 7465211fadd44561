/** Erasing forgotten games from the engine's storage, without waiting for the engine to start. */

import { announceChange } from "./engine.js";
import { commitEntries, readEntries } from "./entries.js";
import { dropOpening } from "./openings.js";

/** A room's games and results, as `rooms/device_games.py` stores them. @param {string} room */
export async function eraseRoom(room) {
  const isInRoom = (/** @type {[string, string]} */ [key, text]) =>
    key === `game:${room}` ||
    key === `room:${room}` ||
    key === `results:${room}` ||
    key === `answered:${room}` ||
    (key.startsWith("deleted:") && JSON.parse(text).room === room) ||
    (key.startsWith("game:") &&
      text.includes(room) &&
      JSON.parse(JSON.parse(text).setup).first_game === room);

  dropOpening(room);
  for (;;) {
    const snapshot = await readEntries();
    /** @type {[string, null][]} */
    const deletions = [...snapshot.entries].filter(isInRoom).map(([key]) => [key, null]);
    if (await commitEntries(snapshot, deletions)) return announceChange();
  }
}
