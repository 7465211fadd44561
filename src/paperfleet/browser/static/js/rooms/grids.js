/** The one shared grid of Paper Battleship, or the two of Classic and Salvo. */

import { readGrid } from "../game/cells.js";
import { gridLayers } from "../game/layers.js";
import { fleetTitle, watersTitle } from "../game/reports.js";
import {
  calledCells,
  damageBoxes,
  hitCount,
  inkOf,
  roundsAt,
  sharesGrid,
  sunkShips,
  usesPegs,
} from "../game/sheet.js";
import { shipTitle } from "../game/titles.js";
import { wrecksOf } from "../game/wrecks.js";
import { fill, h, setProps } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { isolated } from "../lib/words.js";
import { createBoard } from "../widgets/board.js";
import { fleetShips } from "../widgets/ships.js";

/** @typedef {import("./state.js").RoomPage} RoomPage */
/** @typedef {import("../game/types.js").Round} Round */

/** @typedef {(cell: string, round: number | undefined, isMain: boolean) => void} OnPick */

/** @param {RoomPage} page @param {OnPick} onPick */
export function createGrids(page, onPick) {
  const { rules, players, you, status } = page.session.view;
  if (sharesGrid(rules)) {
    const only = gridOf(page, null, onPick, true);
    return { ...only, own: null, paired: false };
  }
  const names = players
    .map(({ name }) => name)
    .sort((a, b) => Number(a === you?.name) - Number(b === you?.name));
  const [first, second] = names.map((name, index) => gridOf(page, name, onPick, index === 0));
  const paired = !you || status === "finished";
  return {
    element: h("div", { class: paired ? "pair" : null }, first?.element, paired && second?.element),
    own: !paired && h("div", { class: "own-grid" }, second?.element),
    paired,
    draw(asInPlay = false) {
      first?.draw(asInPlay);
      second?.draw(asInPlay);
    },
  };
}

/**
 * @param {RoomPage} page
 * @param {string | null} owner whose grid this is, or null if it is everyone's
 * @param {OnPick} onPick
 * @param {boolean} isMain whether the aim, the pencil and add-ons draw on it
 */
function gridOf(page, owner, onPick, isMain) {
  const { rules, you } = page.session.view;
  const { reader } = page.session;
  const label = owner === null ? _("The grid") : watersTitle(owner, reader);
  const landed = () => roundsAt(rules, page.rounds, owner ?? "");
  const pick = (/** @type {string} */ cell) =>
    onPick(cell, calledCells(landed()).get(cell), isMain);
  const board = createBoard({ ...readGrid(rules.grid), label, onPick: pick });
  const titled = owner !== null || page.session.view.fleets;
  const heading = h("h2", { class: titled ? "grid-title" : "visually-hidden" }, label);
  const [subjectChanged, adviceChanged] = [changeDetector(), changeDetector()];
  const element = h("section", null, heading, board.element);
  const findWrecks = wreckFinder(owner);

  /** @param {boolean} asInPlay without the fleets that the end reveals */
  function draw(asInPlay = false) {
    const view = asInPlay ? { ...page.session.view, fleets: undefined } : page.session.view;
    const { state } = page;
    const rounds = landed();
    const revealed = view.fleets && page.opponent?.name;
    const layers = gridLayers(view, rounds, owner ?? revealed ?? you?.name ?? null);
    if (revealed && !owner) fill(heading, fleetTitle(revealed, reader));
    const overlay = (isMain && state.overlay) || {};
    const guessFrom = isMain && state.pencilling && state.guessFrom;
    const lit = [
      ...(overlay.lit ?? litCells(page, rounds, owner)),
      ...(guessFrom ? [guessFrom] : []),
    ];
    const pencilled = isMain && !view.fleets ? (page.opponent?.seat ?? 0) : 0;
    const guesses = fleetShips(state.guesses[pencilled] ?? {}, () => "guess");
    const fresh = rounds.at(-1)?.shots ?? [];
    const subject = isMain ? singledOut(page) : undefined;
    const wrecks = findWrecks(view).filter(({ player }) => player === (subject ?? player));
    for (const { player, name, cells } of wrecks) {
      const note = _("wreck of {player}’s {ship}", {
        player: isolated(player),
        ship: shipTitle(name),
      });
      for (const cell of cells)
        layers.notes.set(cell, [layers.notes.get(cell), note].filter(Boolean).join(", "));
    }
    setProps(element, { class: rounds.at(-1) === page.rounds.at(-1) ? "newest" : null });
    board.update({
      ...layers,
      inks: new Map(rounds.map(({ round, player }) => [round, inkOf(view, player)])),
      faded: rounds.flatMap((round) => (subject && !hitCount(round, subject) ? round.shots : [])),
      ships: [...wrecks, ...layers.ships, ...guesses, ...(overlay.ships ?? [])],
      places: overlay.places ?? [],
      fresh,
      lit,
      heat: overlay.heat ?? null,
      exact: overlay.exact ?? true,
      suggested: overlay.suggested ?? [],
      aimed: isMain ? state.aimed : [],
      marks: new Map(Object.entries(state.marks[pencilled] ?? {})),
    });
    // A zoomed grid pans to what is lit. It follows the play only for those who aren't aiming.
    const followed = lit.length || page.session.me?.state === "in" ? lit : fresh;
    const advised = [...(overlay.suggested ?? []), ...(overlay.places ?? []).flat()];
    if (adviceChanged(advised)) board.revealAll(...advised);
    if (subjectChanged(followed) && !advised.length) board.reveal(...followed);
  }

  return { element, draw };
}

/** The opponent who has been chosen, by their name, a box or the pencil. @param {RoomPage} page */
function singledOut({ state, opponent, session }) {
  const isChosen = state.fading || state.pencilling || state.litBox?.player === opponent?.name;
  return isChosen && !usesPegs(session.view.rules) ? opponent?.name : undefined;
}

/**
 * Other people's wrecks on a grid. They are a hint, and are worked out once a round.
 * @param {string | null} owner
 */
function wreckFinder(owner) {
  let roundsSeen = 0;
  /** @type {(import("../widgets/ships.js").DrawnShip & {player: string})[]} */
  let wrecks = [];
  return (/** @type {import("../game/types.js").View} */ view) => {
    const { rules, rounds, players, you, fleets, hints_allowed } = view;
    // Where reports name cells, a player's own grid has their sunk ships already.
    if (!hints_allowed || fleets || (owner && (rules.reports === "cell" || rules.shots === 1)))
      return [];
    if (rounds.length === roundsSeen) return wrecks;
    if (rounds.length < roundsSeen) wrecks = []; // the server went back to a backup
    // On a sheet just built, what sank before the last round is no news.
    const earlier = roundsSeen ? [] : rounds.slice(0, -1);
    roundsSeen = rounds.length;
    wrecks = players
      .filter(({ name }) => name !== you?.name && name === (owner ?? name))
      .flatMap((player) => {
        const drawn = wrecks.filter((wreck) => wreck.player === player.name);
        const known = [...drawn.map(({ name }) => name), ...sunkShips(earlier, player.name)];
        const hasAll = drawn.length === sunkShips(rounds, player.name).length;
        return (hasAll ? drawn : wrecksOf(rules, rounds, player)).map(({ name, cells }) => ({
          name,
          cells,
          player: player.name,
          tone: "wreck",
          ink: inkOf(view, player.name),
          news: !known.includes(name) && "just-found",
        }));
      });
    return wrecks;
  };
}

/** The cells of the lit round, or of the rounds in the lit box. @param {RoomPage} page @param {Round[]} rounds @param {string | null} owner */
function litCells({ state: { litRound, litBox }, session }, rounds, owner) {
  const boxes =
    litBox && (owner ?? litBox.player) === litBox.player
      ? damageBoxes(session.view.rules, rounds, litBox.player)
      : [];
  const numbers = boxes.find(({ ship }) => ship === litBox?.ship)?.rounds ?? [litRound];
  return rounds.filter(({ round }) => numbers.includes(round)).flatMap(({ shots }) => shots);
}
