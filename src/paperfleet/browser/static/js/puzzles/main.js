/** The puzzles' page: the list, or the puzzle or lesson that the address's fragment names. */

import { ApiError, api, startEngine } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { byId, field, fill, h, icon, select } from "../lib/dom.js";
import { pageUrl } from "../lib/edition.js";
import { _, language, pgettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { copyText, download } from "../lib/share.js";
import { paperChooser } from "../widgets/paper.js";
import { clockTime, dayOf } from "./daily.js";
import { dailyCard, streakInWords } from "./daily-card.js";
import { solvingScreen } from "./solving.js";
import { fleetInSquares, resultOf } from "./state.js";
import { nextNumber, progressOf } from "./storage.js";

/** @type {Record<string, {name: string, about: string}>} */
const LEVELS = {
  easy: { name: pgettext("level of a puzzle", "Easy"), about: _("Two ships on a small grid.") },
  medium: {
    name: pgettext("level of a puzzle", "Medium"),
    about: _("Three ships. Put rounds together."),
  },
  hard: {
    name: pgettext("level of a puzzle", "Hard"),
    about: _("Four ships, in each other’s way."),
  },
};
const [choices, solving] = [byId("choices"), byId("solving")];
const lessons = [...choices.querySelectorAll("a[data-lesson]")];

let visit = new AbortController();

/** @param {string} id */
function titleOf(id) {
  const [level, number] = id.split("/");
  const day = dayOf(id)?.toLocaleDateString(language, { day: "numeric", month: "long" });
  if (day) return _("Puzzle of {day}", { day });
  if (level !== "lesson")
    return pgettext("title of a puzzle", "{level} {number}", { level: LEVELS[level].name, number });
  return `${number}. ${lessons[Number(number) - 1]?.querySelector(".grow")?.textContent}`;
}

/** @param {string} id */
function stateOf(id) {
  const mark = progressOf(id).solved
    ? [icon("check"), pgettext("a puzzle", "solved")]
    : icon("next");
  return h("span", { class: "row small muted" }, mark);
}

function showChoices() {
  for (const [index, link] of lessons.entries()) {
    link.querySelector(".row")?.remove();
    link.append(stateOf(`lesson/${index + 1}`));
  }
  /** @param {string} id @param {string} title @param {string} about */
  const item = (id, title, about) => {
    const words = h("span", { class: "grow" }, h("b", null, title), h("small", null, about));
    return h("li", null, h("a", { href: `#${id}` }, words, stateOf(id)));
  };
  const numbered = Object.entries(LEVELS).map(([level, { about }]) => {
    const id = `${level}/${nextNumber(level)}`;
    return item(id, titleOf(id), about);
  });
  fill(byId("puzzles"), numbered);
  dailyCard(byId("daily"), visit.signal);
}

/** @param {string} id @param {import("./types.js").Puzzle} puzzle */
function whenSolved(id, puzzle) {
  const [level, number] = id.split("/");
  const link = (/** @type {string} */ href, /** @type {string} */ label, kind = "primary") =>
    h("a", { href, class: ["button", kind] }, label);
  if (level !== "lesson") {
    const share = button(_("Share"), () => shareResult(id, puzzle), {
      icon: "copy",
      kind: "primary",
    });
    return [share, link(`#${level}/${nextNumber(level)}`, _("Another puzzle"), "")];
  }
  if (Number(number) < lessons.length)
    return link(`#lesson/${Number(number) + 1}`, _("Next lesson"));
  return [link(`#easy/${nextNumber("easy")}`, _("Try a puzzle"), ""), link("/", _("Play a game"))];
}

/** @param {string} id @param {import("./types.js").Puzzle} puzzle */
function shareResult(id, puzzle) {
  const [progress, day] = [progressOf(id), dayOf(id)];
  const lines = [
    `paperfleet: ${titleOf(id)}`,
    ...fleetInSquares(puzzle, progress),
    progress.seconds && `⏱ ${clockTime(progress.seconds)}`,
    resultOf(progress),
    day && !progress.late && streakInWords(day),
    pageUrl(`/puzzles#${id}`),
  ].filter(Boolean);
  return copyText(lines.join("\n"), _("Copied. Paste it to a friend: it gives nothing away."));
}

function offerBooklet() {
  const level = select(
    Object.entries(LEVELS).map(([value, { name }]) => /** @type {const} */ ([value, name])),
    "easy",
  );
  const { element, choices } = paperChooser();
  const error = h("p", { class: "error", role: "alert" });

  async function save() {
    const seed = 1000 + Math.floor(Math.random() * 99_000);
    const path = `/ui/puzzles/${level.value}/${seed}/booklet?${new URLSearchParams(choices())}`;
    await download(`puzzles-${level.value}.pdf`, path);
    dialog.close();
  }

  const form = h(
    "form",
    { class: "stack", onsubmit: action(save, error) },
    h("p", null, _("Six new puzzles for a car or a letter, with the answers at the back.")),
    field(_("Level"), level),
    element,
    error,
    h("button", { class: "button primary" }, icon("print"), _("Make the PDF")),
  );
  const dialog = openDialog(_("Print a booklet"), form);
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const [{ hash }, { signal }] = [location, visit];
  const [id, level, number] = hash.slice(1).match(/^(lesson|easy|medium|hard)\/(\d{1,9})$/) ?? [];
  [choices.hidden, solving.hidden] = [Boolean(id), !id];
  fill(solving, id && h("p", { class: "lead center" }, _("Filling in the sheet…")));
  scrollTo(0, 0);
  if (!id) return showChoices();
  const screen = await api(level === "lesson" ? `/ui/lessons/${number}` : `/ui/puzzles/${id}`).then(
    (puzzle) =>
      !signal.aborted &&
      solvingScreen(puzzle, {
        id,
        title: titleOf(id),
        whenSolved: () => whenSolved(id, puzzle),
        signal,
      }),
    refusal,
  );
  if (signal.aborted) return;
  fill(solving, screen);
  byId("main").focus({ preventScroll: true });
}

/** @param {unknown} error */
function refusal(error) {
  if (!(error instanceof ApiError)) throw error;
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "note problem", role: "alert" }, error.message),
    h(
      "div",
      { class: "row" },
      button(_("Try again"), show),
      h("a", { href: "#" }, _("All puzzles")),
    ),
  );
}

byId("print").addEventListener("click", offerBooklet);
addEventListener("hashchange", show);
startEngine();
show();
