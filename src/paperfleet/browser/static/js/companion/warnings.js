/** Warnings of a report that can't be true, or a move that can't be played. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isolated, listing } from "../lib/words.js";
import { removeLabel, removeMove } from "./history.js";
import { roundNumbers } from "./state.js";

/** @typedef {import("./state.js").CompanionPage} CompanionPage */
/** @typedef {import("./types.js").Sheet} Sheet */
/** @typedef {import("./types.js").Doubt} Doubt */

const MOST_BUTTONS = 4;

/** @param {CompanionPage} page */
export function createWarnings(page) {
  /** @type {{doubts: Doubt[], notebook: import("./types.js").Notebook} | null} */
  let last = null;

  /** More rounds can't clear a doubt, so it stays in sight while they are checked. */
  function standingDoubts() {
    const { moves, fleets } = page.game.notebook;
    const isBuiltOn =
      last?.notebook.fleets === fleets &&
      last.notebook.moves.every((move, at) => move === moves[at]);
    return (isBuiltOn && last?.doubts) || [];
  }

  return (/** @type {Sheet} */ sheet) => {
    const { notebook, correction } = page.game;
    if (correction && !sheet.fault) return [correcting(page)];
    /** @type {{value?: Doubt[], error?: Error}} */
    const { value, error } = notebook.moves.length ? page.query("doubts") : {};
    if (value) last = { doubts: value, notebook };
    return notesOn(page, sheet, value ?? standingDoubts(), error);
  };
}

/** @param {CompanionPage} page @param {Sheet} sheet @param {Doubt[]} doubts @param {Error} [error] */
function notesOn(page, sheet, doubts, error) {
  const explained = doubts.some(({ message }) => message === sheet.fault?.message);
  const verdicts = sheet.verdicts.filter((verdict) =>
    sheet.false_reports.every(({ message }) => message !== verdict),
  );
  const isOver = sheet.status === "finished" && verdicts.length > 0;
  return [
    sheet.fault && !explained && unplayableNote(page, sheet),
    ...sheet.false_reports.map((each) => falseReportNote(page, each)),
    ...doubts.map((doubt) => doubtNote(page, doubt)),
    error &&
      note(
        "",
        [[_("The reports could not be checked."), " ", error.message]],
        [small(_("Try again"), page.retry)],
      ),
    isOver && note("", verdicts, []),
  ].filter((each) => each instanceof HTMLElement);
}

/** @param {string} tone @param {import("../lib/dom.js").Child[]} paragraphs @param {HTMLElement[]} buttons */
const note = (tone, paragraphs, buttons) =>
  h(
    "div",
    { class: ["note stack tight", tone] },
    paragraphs.filter(Boolean).map((words) => h("p", null, words)),
    buttons.length > 0 && h("div", { class: "row" }, buttons),
  );

/** @param {string} label @param {() => unknown} work */
const small = (label, work) => button(label, work, { kind: "small" });

/** @param {CompanionPage} page */
function correcting(page) {
  const cancel = small(_("Cancel"), () => page.change({ correction: null }));
  return h(
    "div",
    { class: "note row" },
    h("p", { class: "grow small" }, _("Later rounds are kept.")),
    cancel,
  );
}

/** @param {CompanionPage} page @param {Sheet} sheet */
function unplayableNote(page, { played, fault }) {
  const { moves } = page.game.notebook;
  const [round = 0, kind = "round"] = [roundNumbers(moves)[played], moves[played]?.kind];
  const later = moves.length - played > 1 && [" ", _("What came after it is kept, and waits.")];
  const verdict = {
    round: _("Round {round} can’t be played.", { round }),
    resignation: _("The resignation can’t be played."),
    tie: _("The tie can’t be played."),
  }[kind];
  const remove = small(removeLabel(kind, round), () => removeMove(page, played));
  return note(
    "problem",
    [[h("b", null, verdict), " ", fault?.message, later]],
    round
      ? [small(_("Correct round {round}", { round }), () => page.correct(played)), remove]
      : [remove],
  );
}

/** @param {CompanionPage} page @param {Sheet["false_reports"][number]} report */
function falseReportNote(page, { player, round, message }) {
  const verdict = _("{player} gave a false report.", { player: isolated(player) });
  const at = roundNumbers(page.game.notebook.moves).indexOf(round);
  return note(
    "problem",
    [
      [h("b", null, verdict), " ", message],
      _(
        "The sheet shows the game as it was played. If you wrote that round down wrongly, correct it.",
      ),
    ],
    [small(_("Correct round {round}", { round }), () => page.correct(at))],
  );
}

/** @param {CompanionPage} page @param {Doubt} doubt */
function doubtNote(page, { player, since, reason, suspects }) {
  const verdict = _("{player}’s reports can’t all be true, since round {round}.", {
    player: isolated(player),
    round: since,
  });
  const blame = suspects.length
    ? _("If just one is wrong, it is in round {rounds}.", { rounds: listing(suspects, "or") })
    : _("The slip may be in an earlier round.");
  const offered = suspects.length && suspects.length <= MOST_BUTTONS ? suspects : [since];
  const indexOf = (/** @type {number} */ round) =>
    roundNumbers(page.game.notebook.moves).indexOf(round);
  const buttons = offered.map((round) =>
    small(_("Correct round {round}", { round }), () => page.correct(indexOf(round))),
  );
  // It can be folded away, as the game may go on with nobody owning up.
  return h(
    "details",
    { class: "note problem doubt", open: true },
    h("summary", null, verdict),
    h(
      "div",
      { class: "stack tight" },
      h("p", null, `${reason} ${blame}`),
      h("div", { class: "row" }, buttons),
    ),
  );
}
