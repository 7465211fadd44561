/** One round of a review: the odds as they stood, the salvo fired and the strongest one. */

import { readGrid } from "../game/cells.js";
import { button, iconButton } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext, pgettext, richText } from "../lib/i18n.js";
import { wholePercent } from "../lib/percent.js";
import { isolated, listing } from "../lib/words.js";
import { createBoard } from "../widgets/board.js";
import { heatAround } from "./heat.js";
import { positionBefore } from "./position.js";
import { stepThrough } from "./steps.js";

/** @typedef {import("./types.js").RoundReview} RoundReview */

const GRADES = {
  best: pgettext("grade of a salvo", "Best"),
  good: pgettext("grade of a salvo", "Good"),
  loose: pgettext("grade of a salvo", "Loose"),
  poor: pgettext("grade of a salvo", "Poor"),
};

/** @param {RoundReview} played */
export const gradeBadge = ({ rating }) =>
  h("span", { class: ["badge", "grade", rating] }, GRADES[rating]);

/**
 * @param {import("./types.js").Source} source
 * @param {RoundReview[]} rounds one player's
 * @param {number} first which of them to open at
 */
export async function openRound(source, rounds, first) {
  const { rules } = source.view;
  const shooter = rounds[first]?.player ?? "";
  const board = createBoard({
    ...readGrid(rules.grid),
    label: _("The odds before this round"),
    picture: true,
  });
  const heading = h("h3", { class: "grow center" });
  const words = h("div", { class: "stack tight" });
  let at = first;

  /** @param {number} index */
  async function turnTo(index) {
    const played = rounds[index];
    if (!played) return;
    /** @type {import("./types.js").Hint} */
    const then = await source.ask(`/review/${played.round}?advice=strongest`);
    at = index;
    show(played, then);
    fill(heading, _("Round {round}", { round: played.round }), " ", gradeBadge(played));
    back.setAttribute("aria-disabled", String(at === 0));
    next.setAttribute("aria-disabled", String(at === rounds.length - 1));
  }

  /** @param {RoundReview} played @param {import("./types.js").Hint} then */
  function show(played, then) {
    const { fleet, layers } = positionBefore(source.view, played);
    const heat = heatAround(then, rules, fleet);
    const salvos = { aimed: played.shots, suggested: then.salvo };
    board.update({ ...layers, ...salvos, heat, exact: then.exact, lit: [], places: [] });
    const reasoning = button(_("Show the reasoning"), explain, { kind: "small" });
    fill(words, verdict(played, then), then.steps.length > 0 && reasoning);
    return reasoning;

    function explain() {
      const steps = stepThrough(
        then.steps,
        (picture) => board.update({ ...picture, heat: null, aimed: [] }),
        () => show(played, then).focus(),
      );
      fill(words, steps.element);
      steps.focus();
    }
  }

  function showInReplay() {
    dialog.close();
    source.showRound?.(rounds[at]?.round ?? 0);
  }

  const back = iconButton("back", _("Earlier round"), () => turnTo(at - 1));
  const next = iconButton("next", _("Later round"), () => turnTo(at + 1));
  await turnTo(first);
  const dialog = openDialog(
    _("{player}’s salvos", { player: isolated(shooter) }),
    h(
      "div",
      { class: "review-round columns" },
      board.element,
      h(
        "div",
        { class: "stack tight", "aria-live": "polite" },
        h("div", { class: "row" }, rounds.length > 1 ? [back, heading, next] : heading),
        words,
        source.showRound &&
          button(_("Show in the replay"), showInReplay, { icon: "play", kind: "small" }),
      ),
    ),
  );
  dialog.classList.add("wide");
}

/** @param {RoundReview} played @param {import("./types.js").Hint} then */
function verdict(played, { salvo, reason }) {
  const { shots, hits, accuracy, flaw, wasted, overlooked, own_hits } = played;
  const remarks = [
    flaw,
    wasted.length > 0 &&
      _("No opponent’s ship could have been on {cells}.", { cells: listing(wasted, "or") }),
    overlooked.length > 0 &&
      ngettext(
        "{cells} would surely have hit.",
        "{cells} would surely have hit.",
        overlooked.length,
        { cells: listing(overlooked) },
      ),
    own_hits > 0 &&
      ngettext(
        "The shooter’s own fleet took {spelled} hit.",
        "The shooter’s own fleet took {spelled} hits.",
        own_hits,
      ),
  ].filter(Boolean);
  const isStrongest = salvo.length === shots.length && salvo.every((cell) => shots.includes(cell));
  const b = (/** @type {string} */ words) => h("b", null, words);
  const outcome = [
    ngettext("It made {spelled} hit.", "It made {spelled} hits.", hits),
    _("Its accuracy was {accuracy}.", { accuracy: wholePercent(accuracy) }),
  ];
  return [
    h("p", null, richText("<b>Fired</b> (crosshairs): {cells}.", { b, cells: shots.join(", ") })),
    h("p", null, outcome.join(" ")),
    remarks.length > 0 && h("p", { class: "note" }, remarks.join(" ")),
    isStrongest
      ? h("p", null, _("That was the coach’s own choice."))
      : h(
          "p",
          null,
          richText("<b>The coach’s choice</b> (dashed frames): {cells}.", {
            b,
            cells: salvo.join(", "),
          }),
        ),
    h("p", null, h("q", null, reason)),
  ];
}
