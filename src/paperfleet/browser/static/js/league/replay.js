/** One game, round by round, on the game's own board. */

import { gridLayers } from "../game/layers.js";
import { narration, outcome } from "../game/reports.js";
import { damageBoxes, entry, roundsAt, sunkShips } from "../game/sheet.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { createBoard } from "../widgets/board.js";
import { createDamage } from "../widgets/damage.js";
import { rules } from "./results.js";

/**
 * @typedef {object} Replay
 * @property {Record<string, import("../game/types.js").Fleet>} fleets
 * @property {import("../game/types.js").Round[]} rounds
 * @property {Record<string, number>} resigned after how many rounds
 */

const ROUND_MILLISECONDS = rules.shots === 1 ? 450 : 1300;

/** @param {import("./results.js").Game} game @returns {Promise<Replay>} */
export const loadReplay = ({ key }) =>
  new Promise((resolve, reject) => {
    const script = h("script", { src: `replays/${key}.js`, onerror: reject });
    script.addEventListener("load", () => {
      script.remove();
      resolve(Reflect.get(script, "replay"));
    });
    document.head.append(script);
  });

/**
 * @param {import("./results.js").Game} game
 * @param {Replay} replay
 * @param {string} back where the viewer came from
 * @param {AbortSignal} signal ends its timer and its keys
 */
export function replayView(game, replay, back, signal) {
  const last = replay.rounds.length;
  let shown = 0;
  let timer = 0;
  const sides = game.players.map((name) => side(name, game.players, replay));
  const words = h("div", { class: "league-words" });
  const toggle = button(null, () => play(!timer), { kind: "primary" });
  const slider = h("input", {
    ...{ type: "range", class: "grow", min: 0, max: last, "aria-label": _("Round") },
    oninput: () => stepTo(slider.valueAsNumber),
  });

  /** @param {number} round */
  function show(round) {
    shown = Math.max(0, Math.min(round, last));
    slider.valueAsNumber = shown;
    for (const { update } of sides) update(shown);
    const played = replay.rounds[shown - 1];
    const faults = game.faults.filter(
      ({ bot }) => shown === last || shown === entry(replay.resigned, bot),
    );
    fill(
      words,
      shown === last && ending(game),
      faults.map(({ message }) => h("p", { class: "red", lang: "en", translate: "no" }, message)),
      played && h("p", null, narration(played, undefined)),
    );
    if (shown === last) play(false);
  }

  /** @param {boolean} running */
  function play(running) {
    clearInterval(timer);
    if (running && shown === last) show(0);
    timer = running && last ? setInterval(() => show(shown + 1), ROUND_MILLISECONDS) : 0;
    const label = timer ? _("Pause") : pgettext("a replay", "Play");
    fill(toggle, icon(timer ? "pause" : "play"), label);
  }

  /** @param {number} round */
  function stepTo(round) {
    play(false);
    show(round);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const round = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last }[event.key];
    const isOnControl = event.target instanceof Element && event.target.closest("a, button");
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (round !== undefined) stepTo(round);
    else if (event.key === " " && !isOnControl) play(!timer);
    else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  show(0);
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const rowsOfBoards = sides.length > 4 ? 2 : 1;
  const layout = { "--down": rowsOfBoards, "--across": Math.ceil(sides.length / rowsOfBoards) };
  return h(
    "div",
    { class: "league-replay" },
    h(
      "header",
      { class: "row" },
      h("a", { class: "button quiet", href: back }, icon("back"), _("Back")),
      h("h1", { tabindex: -1 }, _("Game {number}", { number: game.game })),
      h(
        "div",
        { class: "row" },
        iconButton("back", _("Previous round"), () => stepTo(shown - 1)),
        toggle,
        iconButton("next", _("Next round"), () => stepTo(shown + 1)),
      ),
      slider,
      h(
        "a",
        { class: "button quiet", href: game.record },
        pgettext("a game, written down", "Record"),
      ),
      document.fullscreenEnabled && iconButton("screen", _("Full screen"), toggleFullScreen),
    ),
    h(
      "div",
      { class: ["league-sides", rowsOfBoards > 1 && "crowded"], ...layout },
      sides.map(({ element }) => element),
    ),
    words,
  );
}

const toggleFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

/** @param {import("./results.js").Game} game */
const ending = ({ winners }) =>
  h("h2", null, winners.length ? outcome(winners, undefined) : _("Nobody wins."));

/** One player's waters and damage. @param {string} name @param {string[]} names @param {Replay} replay */
function side(name, names, { fleets, rounds, resigned }) {
  const [rows = 0, cols = 0] = rules.grid.split("x").map(Number);
  const board = createBoard({ rows, cols, label: name, picture: true });
  const damage = createDamage({ pegs: true });
  const players = /** @type {import("../game/types.js").Player[]} */ (
    names.map((player) => ({ name: player }))
  );
  const title = h("h2", { class: "clipped" }, h("bdi", null, name));
  const element = h("section", { class: "league-side" }, title, board.element, damage.element);

  /** @param {number} shown */
  function update(shown) {
    const leftAfter = entry(resigned, name) ?? Infinity;
    const landed = roundsAt(rules, rounds.slice(0, Math.min(shown, leftAfter)), name);
    const newest = landed.at(-1);
    const lit = newest?.round === shown ? newest.shots : [];
    board.update({ ...gridLayers({ rules, players, fleets }, landed, name), lit });
    const out = shown >= leftAfter || sunkShips(landed, name).length === rules.ships.length;
    damage.update([{ player: name, boxes: damageBoxes(rules, landed, name) }], { fresh: shown });
    element.classList.toggle("out", out);
  }

  return { element, update };
}
