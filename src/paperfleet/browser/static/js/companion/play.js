/** The screen for a game in progress: the sheet, and the round that is being entered. */

import { outcome } from "../game/reports.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _, ngettext, richText } from "../lib/i18n.js";
import { region } from "../lib/redraw.js";
import { isolated } from "../lib/words.js";
import { createGrids } from "./grids.js";
import { hintPanel } from "./hints.js";
import { history } from "./history.js";
import { heardReports, ownReport } from "./reports.js";
import { salvoDock } from "./salvo.js";
import { createWarnings } from "./warnings.js";

/** @typedef {import("./state.js").CompanionPage} CompanionPage */
/** @typedef {import("./types.js").Sheet} Sheet */

/** @param {CompanionPage} page */
export function playScreen(page) {
  const [head, mine, rounds] = [region({ class: "turn" }), region(), region()];
  const heard = region({ class: "stack tight" });
  const notes = region({ class: "stack tight warnings", "aria-live": "polite" });
  const warnings = createWarnings(page);
  const hints = hintPanel(page);
  const salvo = salvoDock(page);
  const grids = createGrids(page.game.notebook, salvo.toggle);
  const calling = h(
    "div",
    { class: "stack tight calling" },
    mine.element,
    heard.element,
    hints.element,
  );
  const kept = h("div", { class: "stack kept" }, grids.rest, rounds.element);
  const element = h(
    "div",
    { class: "table unread" },
    h("div", { class: "stack tight heading" }, head.element, notes.element),
    h("div", { class: "main-grid" }, grids.main),
    calling,
    salvo.element,
    kept,
  );

  /** @param {HTMLElement[]} fresh a screen reader hears them only when their words change */
  const warn = (fresh) => notes.show([fresh.map((note) => note.textContent).join()], () => fresh);

  page.onChange(() => {
    /** @type {{value?: Sheet, error?: Error}} */
    const { value: sheet, error } = page.query("sheet");
    // Until the new sheet comes, the old one stays in sight but takes no entry.
    for (const stale of [grids.main, calling, kept]) stale.inert = !sheet;
    salvo.draw(sheet);
    if (error) warn([unreachable(page, error)]);
    if (!sheet) return;
    const isOpen = Boolean(sheet.turn && !sheet.fault);
    const { draft, game } = page;
    element.classList.remove("unread");
    warn(warnings(sheet));
    head.show([sheet, game.correction?.at], () => heading(page, sheet));
    const own = isOpen ? ownReport(page, sheet) : null;
    mine.show([own?.textContent], () => own);
    heard.show([sheet, draft], () => isOpen && heardReports(page, sheet));
    const overlay = { ...hints.draw(sheet, isOpen), aimed: isOpen ? draft.shots : [] };
    grids.draw(sheet, overlay, sheet.turn ?? game.notebook.me);
    rounds.show([sheet, game.notebook], () => history(page, sheet));
  });
  return element;
}

/** @param {CompanionPage} page @param {Sheet} sheet */
function heading({ game }, { turn, allowance, winners, rounds, fault, false_reports }) {
  const { me } = game.notebook;
  const round = rounds.length + 1;
  if (fault) return h("h1", null, _("Something to correct"));
  const [winner = ""] = winners;
  if (winners.length === 1 && false_reports.some(({ player }) => player === winner))
    return h("h1", null, _("{player} won, with a false report", { player: isolated(winner) }));
  if (!turn) return h("h1", null, outcome(winners, me));
  const shots = allowance ?? 0;
  if (game.correction) {
    const who =
      turn === me
        ? ngettext("You fire, {count} shot", "You fire, {count} shots", shots)
        : ngettext("{player} fires, {count} shot", "{player} fires, {count} shots", shots, {
            player: isolated(turn),
          });
    return [
      h("h1", null, _("Correct round {round}", { round })),
      h("p", { class: "clipped" }, who),
    ];
  }
  const player = h("bdi", { class: "clipped" }, turn);
  return [
    h(
      "h1",
      { class: "firing" },
      turn === me ? _("You fire") : richText("{player} fires", { player }),
    ),
    h(
      "p",
      null,
      ngettext("Round {round}, {count} shot", "Round {round}, {count} shots", shots, { round }),
    ),
  ];
}

/** @param {CompanionPage} page @param {Error} error */
function unreachable(page, error) {
  return h(
    "div",
    { class: "note problem stack tight" },
    h("p", null, error.message, " ", _("All that you entered is safe in this browser.")),
    h("div", null, button(_("Try again"), page.retry, { kind: "small" })),
  );
}
