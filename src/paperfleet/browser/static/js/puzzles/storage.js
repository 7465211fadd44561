/** How far this browser has got with each puzzle and lesson, by ids like "easy/3" and "lesson/1". */

import { stored } from "../lib/storage.js";
import { dailyId } from "./daily.js";

/** @typedef {import("./types.js").Progress} Progress */

const kept = stored("puzzles", /** @type {Record<string, Progress>} */ ({}));

/** @param {string} id @returns {Progress} */
export const progressOf = (id) =>
  kept.get()[id] ?? { fleet: {}, steps: [], wrong: 0, solved: false };

/** A solved puzzle's result stands, though it is played again or in another tab. @param {string} id @param {Progress} progress */
export function saveProgress(id, progress) {
  kept.update((all) => (all[id]?.solved ? all : { ...all, [id]: progress }));
}

/** The rest is left alone, as another tab may have got further. @param {string} id @param {number} seconds */
export function saveTime(id, seconds) {
  const progress = progressOf(id);
  if (seconds > (progress.seconds ?? 0)) saveProgress(id, { ...progress, seconds });
}

/** A test of whether a day's puzzle was solved in time. */
export function solvedDays() {
  const all = kept.get();
  return (/** @type {Date} */ date) => {
    const progress = all[dailyId(date)];
    return Boolean(progress?.solved && !progress.late);
  };
}

/** The first of a level's numbered puzzles that isn't solved. @param {string} level */
export function nextNumber(level) {
  const all = kept.get();
  let number = 1;
  while (all[`${level}/${number}`]?.solved) number++;
  return number;
}
