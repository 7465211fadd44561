/** The card that leads to the puzzle of the day, with the streak and the past week. */

import { fill, h, icon } from "../lib/dom.js";
import { _, locale, ngettext } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { fromNow } from "../lib/words.js";
import { clockTime, dailyId, daysAfter, streakUntil } from "./daily.js";
import { progressOf, solvedDays } from "./storage.js";

/** One timer set for midnight would run late on a phone that sleeps. */
const LOOK_AGAIN_MS = 1000;
const WEEK = [-6, -5, -4, -3, -2, -1, 0];

/** @param {Date} today @returns {string} empty if there is none */
export function streakInWords(today) {
  const days = streakUntil(today, solvedDays());
  return days ? ngettext("{count}-day streak", "{count}-day streak", days) : "";
}

/**
 * Draw the card, and keep it current: through midnight, and when the puzzle is solved elsewhere.
 * @param {HTMLElement} element
 * @param {AbortSignal} [signal] ends that
 */
export function dailyCard(element, signal) {
  const changed = changeDetector();

  function draw() {
    const today = new Date();
    const [id, wasSolved] = [dailyId(today), solvedDays()];
    const week = WEEK.map((days) => daysAfter(today, days));
    const [streak, state] = [streakInWords(today), stateOn(today)];
    if (!changed(id, week.map(wasSolved), streak, state)) return;
    const days = week.map((date) =>
      h(
        "span",
        { class: wasSolved(date) && "solved" },
        wasSolved(date) ? icon("check") : date.toLocaleDateString(locale, { weekday: "narrow" }),
      ),
    );
    const link = h(
      "a",
      { href: `/puzzles#${id}`, class: "daily", "data-key": "daily" },
      h("span", { class: "daily-date", "aria-hidden": true }, today.getDate()),
      h(
        "span",
        { class: "grow" },
        h("b", { class: "hand" }, _("Puzzle of the day")),
        " ",
        h("small", null, state),
        " ",
        h(
          "span",
          { class: "daily-streak" },
          h("span", { class: "week", "aria-hidden": true, translate: "no" }, days),
          streak,
        ),
      ),
      icon("next"),
    );
    fill(element, link);
  }

  draw();
  const timer = setInterval(() => document.hidden || draw(), LOOK_AGAIN_MS);
  signal?.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Date} today */
function stateOn(today) {
  const { solved, seconds, fleet } = progressOf(dailyId(today));
  if (!solved)
    return Object.keys(fleet).length ? _("Go on where you left off.") : _("Find the hidden fleet.");
  // Translators: The next puzzle. {when} is like "in 5 hours".
  const next = _("Next {when}.", {
    when: fromNow(Math.max(daysAfter(today, 1).getTime(), Date.now() + 61_000) / 1000),
  });
  return `${seconds ? _("Solved in {time}.", { time: clockTime(seconds) }) : _("Solved.")} ${next}`;
}
