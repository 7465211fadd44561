/** Every move that was entered, newest first, each with a way to correct it. */

import { damaged, report } from "../game/reports.js";
import { iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, richText } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { roundNumbers } from "./state.js";

/** @typedef {import("./state.js").CompanionPage} CompanionPage */

/** @param {CompanionPage} page @param {import("./types.js").Sheet} sheet */
export function history(page, sheet) {
  const { moves, me } = page.game.notebook;
  const numbers = roundNumbers(moves);
  const items = moves.map((move, at) => {
    const number = numbers[at] ?? 0;
    // The server's round knows which ships sank; one that waits is shown as it was entered.
    const words =
      move.kind === "round"
        ? roundInWords(sheet.rounds[number - 1] ?? { ...move, round: number }, me)
        : h("p", null, move.kind === "tie" ? _("A tie.") : resignation(move.player, me));
    const look = { kind: "quiet", "data-key": `correct/${at}` };
    const removable = !number || at === moves.length - 1;
    return h(
      "li",
      { class: at >= sheet.played && "waiting" },
      h("b", { class: "hand number" }, number || null),
      h("div", { class: "grow" }, words),
      removable && iconButton("trash", removeLabel(move.kind, number), () => removeMove(page, at)),
      number > 0 &&
        at <= (sheet.fault ? sheet.played : at) &&
        iconButton(
          "pencil",
          _("Correct round {round}", { round: number }),
          () => page.correct(at),
          look,
        ),
    );
  });
  return (
    items.length > 0 &&
    h(
      "section",
      null,
      h("h2", null, _("Rounds")),
      h("ol", { class: "ruled history" }, items.reverse()),
    )
  );
}

/** @param {string} player @param {string} me */
export const resignation = (player, me) =>
  player === me ? _("You resigned.") : _("{player} resigned.", { player: isolated(player) });

/** @param {import("./types.js").Move["kind"]} kind @param {number} round */
export const removeLabel = (kind, round) =>
  ({
    round: _("Remove round {round}", { round }),
    resignation: _("Remove the resignation"),
    tie: _("Remove the tie"),
  })[kind];

/** @param {import("./types.js").Round} round @param {string} me */
export function roundInWords(round, me) {
  const said = damaged(round).map((player) => {
    const words = h("q", { class: "hand red" }, report(round, player));
    return player === me
      ? richText("You: {report}", { report: words })
      : richText("{player}: {report}", { player: isolated(player), report: words });
  });
  const cells = h("span", { class: "mono" }, round.shots.join(" "));
  const b = (/** @type {string} */ words) => h("b", null, words);
  const fired =
    round.player === me
      ? richText("<b>You</b> fired at {cells}", { b, cells })
      : richText("<b>{player}</b> fired at {cells}", { b, cells, player: isolated(round.player) });
  return [
    ...[fired, ...said].map((words) => h("p", null, words)),
    ...(said.length ? [] : [h("p", { class: "hand muted" }, _("No damage."))]),
  ];
}

/** @param {CompanionPage} page @param {number} at */
export async function removeMove(page, at) {
  const round = roundNumbers(page.game.notebook.moves)[at];
  const question = {
    title: _("Remove round {round}?", { round: round ?? 0 }),
    yes: _("Remove it"),
    no: _("Keep it"),
    danger: true,
  };
  if (!round || (await ask(question))) page.remove(at);
}
