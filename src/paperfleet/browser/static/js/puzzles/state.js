/** One open puzzle: the ships laid, the steps asked for, and what a check finds. */

import { inReadingOrder, lineEnds } from "../game/cells.js";
import { clashes } from "../game/layout.js";
import { shipTitle } from "../game/titles.js";
import { _, ngettext } from "../lib/i18n.js";

/** @typedef {import("./types.js").Puzzle} Puzzle */
/** @typedef {import("../game/layout.js").Layout} Layout */
/** @typedef {{text: string, ship?: string, cells?: string[], places?: string[], wrong?: boolean}} Remark */

/** A ship's damage box. @param {Puzzle} puzzle @param {string} ship */
export const roundsThatHit = ({ rounds }, ship) =>
  rounds.flatMap(({ hits }, index) => Array(hits[ship] ?? 0).fill(index + 1));

/** @param {Puzzle} puzzle @param {Layout} layout @param {string} ship */
const liesRight = ({ solution }, layout, ship) =>
  lineEnds(inReadingOrder(layout.get(ship) ?? [])) === solution[ship];

/**
 * What is wrong with the ships as they lie, in the sheet's own terms. Null if all are right.
 * @param {Puzzle} puzzle
 * @param {Layout} layout
 * @returns {Remark | null}
 */
export function faultIn(puzzle, layout) {
  for (const [ship, cells] of layout) {
    for (const [index, { shots, hits }] of puzzle.rounds.entries()) {
      const [taken, said] = [cells.filter((cell) => shots.includes(cell)).length, hits[ship] ?? 0];
      if (taken === said) continue;
      const would = ngettext(
        "There, the {ship} would have taken {spelled} hit in round {round}.",
        "There, the {ship} would have taken {spelled} hits in round {round}.",
        taken,
        { ship: shipTitle(ship), round: index + 1 },
      );
      const did = ngettext(
        "Its box shows {spelled} hit from that round.",
        "Its box shows {spelled} hits from that round.",
        said,
      );
      return { text: `${would} ${did}`, ship, cells: shots, wrong: true };
    }
  }
  const [one, other] = clashes(layout, true)[0]?.names.map(shipTitle) ?? [];
  if (one)
    return {
      text: _("The {ship} and the {other} can’t share a cell.", { ship: one, other }),
      wrong: true,
    };
  const misplaced = [...layout.keys()].find((name) => !liesRight(puzzle, layout, name));
  if (misplaced) {
    const text = _("There, the {ship} fits its box, but the other ships could not all fit.", {
      ship: shipTitle(misplaced),
    });
    return { text, ship: misplaced, wrong: true };
  }
  const ship = Object.keys(puzzle.ships).find((name) => !layout.has(name));
  if (!ship) return null;
  const text = layout.size
    ? _("That fits so far. Now find the {ship}.", { ship: shipTitle(ship) })
    : _("Lay the {ship} first.", { ship: shipTitle(ship) });
  return { text, ship };
}

/**
 * The place of the step to show after `last`, or -1. Ships that lie right need no steps.
 * @param {Puzzle} puzzle
 * @param {Layout} layout
 * @param {number} last
 */
export function nextStep(puzzle, layout, last) {
  const { steps } = puzzle;
  const isNeeded = (/** @type {import("./types.js").Step} */ { ship }) =>
    !liesRight(puzzle, layout, ship);
  const later = steps.findIndex((step, index) => index > last && isNeeded(step));
  return later >= 0 ? later : steps.findIndex(isNeeded);
}

/** How it was solved, with nothing of where the ships are. @param {import("./types.js").Progress} progress */
export function resultOf({ steps, wrong }) {
  if (!steps.length && !wrong) return _("Solved at the first try, with no help.");
  // Translators: {help} is "{spelled} steps of help" and {checks} "{spelled} wrong checks", which
  // are used only here. Either may be 0.
  return _("Solved with {help} and {checks}.", {
    help: ngettext("{spelled} step of help", "{spelled} steps of help", steps.length),
    checks: ngettext("{spelled} wrong check", "{spelled} wrong checks", wrong),
  });
}

/**
 * Each ship in squares: blue if it was found alone, and yellow if with a step of help.
 * Their lengths are no secret.
 * @param {Puzzle} puzzle
 * @param {import("./types.js").Progress} progress
 */
export function fleetInSquares({ ships, steps }, progress) {
  const helped = progress.steps.map((index) => steps[index]?.ship);
  return Object.entries(ships).map(([ship, length]) =>
    (helped.includes(ship) ? "🟨" : "🟦").repeat(length),
  );
}
