/** The log of rounds, reports, notices and remarks, newest first. */

import { damaged, nameFor, report } from "../game/reports.js";
import { inkOf, sharesGrid, shotsLeft, sunkShips } from "../game/sheet.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, richText } from "../lib/i18n.js";
import { changeDetector, keptChildren } from "../lib/redraw.js";
import { isolated, labelled, listing } from "../lib/words.js";
import { shownRemarks } from "./remarks.js";

/** @typedef {import("../game/types.js").Round} Round */
/** @typedef {import("../game/types.js").View} View */
/** @typedef {{text: string, after_round: number} | import("../game/types.js").Remark} Aside */
/** @typedef {import("./state.js").RoomPage} RoomPage */

const FEWEST_SHOWN = 4;
const MOST_NAMED = 3;

/** What was said between the rounds, by the table and by the players. @param {View} view @returns {Aside[]} */
export function asidesOf(view) {
  const calls = view.rounds.flatMap(({ round, player, called_by }) => {
    const text = _("{caller} called {player}’s shots.", {
      caller: isolated(called_by ?? ""),
      player: isolated(player),
    });
    return called_by ? [{ text, after_round: round }] : [];
  });
  return [...calls, ...view.notices, ...shownRemarks(view)].sort(
    (a, b) => a.after_round - b.after_round,
  );
}

/** @param {Aside} aside */
export const asideLine = (aside) =>
  "player" in aside
    ? h("p", { class: "remark" }, h("bdi", null, aside.player), " ", h("bdi", null, aside.text))
    : h("p", { class: "notice" }, aside.text);

/** The log, over the sheet. Lighting a round goes back to the grid. @param {RoomPage} page */
export function openReports(page) {
  const list = roundList(page, () => dialog.close());
  const dialog = openDialog(_("Reports"), list.element);
  list.draw();
  page.session.listen(() => dialog.open && list.draw());
}

/** @param {RoomPage} page */
export function roundLog(page) {
  const list = roundList(page);
  const element = h("section", { class: "rounds" }, h("h2", null, _("Reports")), list.element);

  function draw() {
    element.hidden = !page.rounds.length && !asidesOf(page.session.view).length;
    list.draw();
  }

  return { element, draw };
}

/** @param {RoomPage} page @param {() => void} [onLit] */
function roundList(page, onLit) {
  const list = h("ol", {
    class: ["ruled log", page.session.view.rules.reports === "cell" && "naming-cells"],
  });
  const hasChanged = changeDetector();
  const show = keptChildren(list);
  let all = false;
  const more = button(_("Show all rounds"), showAll, { kind: "small" });

  function showAll() {
    all = true;
    draw();
  }

  /** @param {Round} round @param {HTMLElement[]} asides */
  function item(round, asides) {
    const { view, reader } = page.session;
    const props = {
      type: "button",
      class: "round-number",
      "data-key": round.round,
      "data-ink": inkOf(view, round.player),
      "aria-label": _("Round {round}", { round: round.round }),
      "aria-pressed": page.state.litRound === round.round,
      onclick() {
        page.lightRound(round.round);
        onLit?.();
      },
    };
    const blanks = {
      b: (/** @type {string} */ words) => h("b", null, words),
      player: isolated(round.player),
      cells: h("span", { class: "mono" }, round.shots.join(" ")),
    };
    const salvo = h(
      "p",
      null,
      round.player === reader
        ? richText("<b>You</b> fired at {cells}", blanks)
        : richText("<b>{player}</b> fired at {cells}", blanks),
    );
    return h(
      "li",
      null,
      h("button", props, round.round),
      h("div", { class: "grow" }, salvo, reports(view, round, reader), asides),
    );
  }

  function draw() {
    const { view } = page.session;
    const { rounds } = page;
    const asides = asidesOf(view);
    if (!hasChanged(view.version, rounds.length, asides.length, page.state.litRound, all)) return;
    const shown = all ? rounds : rounds.slice(-Math.max(FEWEST_SHOWN, view.players.length));
    const after = (/** @type {number} */ number) =>
      asides.filter(({ after_round }) => after_round === number);
    more.hidden = shown.length === rounds.length;
    const present = view.players.map(({ name, state }) => [name, state === "resigned"]);
    /** @type {Parameters<typeof show>[0]} */
    const items = shown.map((round) => [
      [round, after(round.round), page.state.litRound === round.round, present],
      () => item(round, after(round.round).map(asideLine)),
    ]);
    const opening = () => h("li", null, h("div", { class: "grow" }, after(0).map(asideLine)));
    if (more.hidden && after(0).length) items.unshift([after(0), opening]);
    show(items.reverse());
  }

  return { element: h("div", { class: "stack tight" }, list, more), draw };
}

/** @param {View} view @param {Round} round @param {string | undefined} me */
function reports({ rules, players, rounds }, round, me) {
  const hit = damaged(round);
  /** @param {string} player @param {number} count */
  const isAfloatAfter = (player, count) =>
    shotsLeft(rules, sunkShips(rounds.slice(0, count), player)) > 0;
  const unhurt = players
    .filter(
      ({ name, state }) =>
        state !== "resigned" && !hit.includes(name) && isAfloatAfter(name, round.round),
    )
    .filter(({ name }) => sharesGrid(rules) || name !== round.player)
    .map(({ name }) => nameFor(name, me));
  const rest =
    unhurt.length > MOST_NAMED
      ? hit.length
        ? _("Everyone else")
        : _("Everyone")
      : listing(unhurt);
  /** @param {string} who @param {string} words @param {string} tone */
  const said = (who, words, tone) =>
    h("p", null, labelled(who, ""), h("q", { class: tone }, words));
  return [
    ...hit.map((player) => {
      const last = isAfloatAfter(player, round.round) ? "" : ` ${_("I’m out.")}`;
      return said(nameFor(player, me), report(round, player) + last, "red");
    }),
    rest &&
      said(rest, rules.shots === 1 && !sharesGrid(rules) ? _("Miss.") : _("No damage."), "muted"),
  ];
}
