/** A round to try again: the sheet as it stood, with no odds, and a verdict on each new salvo. */

import { readGrid } from "../game/cells.js";
import { damageBoxes, shotsLeft, sunkShips, usesPegs } from "../game/sheet.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { wholePercent } from "../lib/percent.js";
import { createBoard } from "../widgets/board.js";
import { createDamage } from "../widgets/damage.js";
import { positionBefore } from "./position.js";
import { openRound } from "./round.js";

/**
 * @param {import("./types.js").Source} source
 * @param {import("./types.js").RoundReview[]} rounds those that mattered most
 * @param {number} index which of them
 */
export function openRetry(source, rounds, index) {
  const [played, following] = rounds.slice(index);
  if (!played) return;
  const { round, player, allowance, accuracy } = played;
  const { rules, players } = source.view;
  const { earlier, layers } = positionBefore(source.view, played);
  /** @type {string[]} */
  let aimed = [];
  /** @type {{player: string, ship: string} | null} */
  let litBox = null;

  const label = _("The grid before round {round}", { round });
  const board = createBoard({ ...readGrid(rules.grid), label, onPick: pick });
  const damage = createDamage({ onPick: light, pegs: usesPegs(rules) });
  const words = h("p", { class: "note", role: "status" });
  const tools = h("div", { class: "row" });
  const rows = players
    .filter(({ name }) => name !== player && shotsLeft(rules, sunkShips(earlier, name)))
    .map(({ name }) => ({ player: name, boxes: damageBoxes(rules, earlier, name) }));
  const checkButton = button(_("Check"), check, { icon: "check", kind: "small primary" });
  const answer = button(_("Show the answer"), showAnswer, { kind: "small" });

  /** @param {string} cell */
  function pick(cell) {
    if (layers.rounds.has(cell)) return say(_("{cell} had been called already.", { cell }));
    if (aimed.includes(cell)) aimed = aimed.filter((other) => other !== cell);
    else if (allowance === 1) aimed = [cell];
    else if (aimed.length < allowance) aimed = [...aimed, cell];
    else
      return say(
        ngettext(
          "The shot is aimed. Tap it to take it back.",
          "All {count} shots are aimed. Tap one to take it back.",
          allowance,
        ),
      );
    say(
      ngettext("{count} of {most} aimed.", "{count} of {most} aimed.", aimed.length, {
        most: allowance,
      }),
    );
    draw();
  }

  /** @param {string} owner @param {import("../widgets/damage.js").Box} box */
  function light(owner, { ship }) {
    litBox = litBox?.player === owner && litBox.ship === ship ? null : { player: owner, ship };
    draw();
  }

  async function check() {
    if (!aimed.length) return say(_("Tap a cell to aim first."));
    const salvo = aimed;
    /** @type {import("./types.js").Verdict} */
    const verdict = await source.ask(`/review/${round}?salvo=${salvo.join()}`);
    if (salvo !== aimed) return;
    const figures = _("Accuracy {now}, against {before} in the game.", {
      now: wholePercent(verdict.accuracy),
      before: wholePercent(accuracy),
    });
    say(h("b", null, figures), " ", verdict.flaw ?? _("That is as strong as any salvo we know."));
    const isGood = verdict.accuracy > accuracy && ["best", "good"].includes(verdict.rating);
    if (following && isGood && tools.lastChild === answer)
      tools.append(
        button(_("On to round {round}", { round: following.round }), goOn, { kind: "small" }),
      );
  }

  function goOn() {
    dialog.close();
    openRetry(source, rounds, index + 1);
  }

  async function showAnswer() {
    await openRound(source, rounds.slice(index, index + 1), 0);
    dialog.close();
  }

  /** @param {...import("../lib/dom.js").Leaf} text */
  function say(...text) {
    fill(words, text);
  }

  function draw() {
    const boxes = rows.find((row) => row.player === litBox?.player)?.boxes;
    const hitIn = boxes?.find(({ ship }) => ship === litBox?.ship)?.rounds ?? [];
    const lit = earlier.filter((one) => hitIn.includes(one.round)).flatMap(({ shots }) => shots);
    board.update({ ...layers, aimed, lit });
    damage.update(rows, { box: litBox });
  }

  say(
    ngettext("Find a stronger shot.", "Find a stronger salvo, of up to {count} shots.", allowance),
  );
  fill(tools, checkButton, answer);
  draw();
  const beside = h("div", { class: "stack tight" }, words, tools, damage.element);
  const dialog = openDialog(
    _("Round {round} again", { round }),
    h("div", { class: "review-round retry columns" }, board.element, beside),
  );
  dialog.classList.add("wide");
}
