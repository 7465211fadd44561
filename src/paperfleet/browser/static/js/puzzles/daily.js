/** The puzzle of the day. Its seed is the date, so everyone has the same one. */

const LEVELS_FROM_SUNDAY = ["hard", "easy", "easy", "medium", "medium", "medium", "hard"];
/** A puzzle that is begun before midnight may be finished after it. */
const HOURS_OF_GRACE = 3;

/** @param {Date} date on this device's calendar */
export function dailyId(date) {
  const seed = date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate();
  return `${LEVELS_FROM_SUNDAY[date.getDay()]}/${seed}`;
}

/** The day whose puzzle this is, if any's. @param {string} id */
export function dayOf(id) {
  const seed = Number(id.split("/")[1]);
  const date = new Date(Math.floor(seed / 10_000), (Math.floor(seed / 100) % 100) - 1, seed % 100);
  return dailyId(date) === id ? date : null;
}

/** Its start, on this device's clock. @param {Date} date @param {number} days */
export const daysAfter = (date, days) =>
  new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);

/** Whether it is too late for a day's puzzle to count. @param {string} id @param {Date} now */
export function isLate(id, now) {
  const day = dayOf(id);
  return Boolean(day && daysAfter(day, 1).setHours(HOURS_OF_GRACE) <= now.getTime());
}

/**
 * The days in a row whose puzzles were solved. Today's may still be to come.
 * @param {Date} today
 * @param {(date: Date) => boolean} wasSolved
 */
export function streakUntil(today, wasSolved) {
  let days = 0;
  while (wasSolved(daysAfter(today, -days - 1))) days++;
  return days + Number(wasSolved(today));
}

/** "2:05" or "1:02:05". @param {number} seconds */
export function clockTime(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor(seconds) % 60)}`;
}
