/**
 * Answers to typed questions about the sheet. A question is known by what it names (a ship, a
 * player, a cell, a row), so its grammar doesn't matter, in any language.
 */

import { _, ngettext, pgettext } from "../lib/i18n.js";
import { capitalised, isolated, listing } from "../lib/words.js";
import { cellName, lineCells, onGrid, placeOf, readGrid, rowLetter } from "./cells.js";
import { marksOn } from "./marks.js";
import { cellsByRound, fleetTitle, narration, outcome } from "./reports.js";
import {
  calledCells,
  damageBoxes,
  roundsAt,
  sharesGrid,
  shipsByCell,
  WHOLE_FLEET,
} from "./sheet.js";
import { boxTitle, shipTitle } from "./titles.js";

/** @typedef {import("./types.js").View} View */

const SHORTEST_PART = 3;
const KEYWORDS = {
  // Translators: These lists are not word for word. Give every form that a player may type, such as
  // each gender of "my". Case and accents are ignored. The word for a row, a column or a round is
  // looked for just before its letter or number.
  row: pgettext("words in a typed question, with commas between", "row"),
  column: pgettext("words in a typed question, with commas between", "column, col"),
  round: pgettext("words in a typed question, with commas between", "round"),
  last: pgettext("words in a typed question, with commas between", "last, happened"),
  turn: pgettext("words in a typed question, with commas between", "turn"),
  mine: pgettext("words in a typed question, with commas between", "my, mine"),
  fleet: pgettext("words in a typed question, with commas between", "ships, fleet"),
  free: pgettext("words in a typed question, with commas between", "free, open"),
};

/** These work in every language. @type {typeof KEYWORDS} */
const ENGLISH_KEYWORDS = {
  row: "row",
  column: "column, col",
  round: "round",
  last: "last, happened",
  turn: "turn",
  mine: "my, mine",
  fleet: "ships, fleet",
  free: "free, open",
};

/** Its words, with a space on each side of each. @param {string} text */
const folded = (text) =>
  ` ${text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ")
    .trim()} `;

/**
 * @param {string} question
 * @param {View} view
 * @param {string} opponent who is meant, if nobody is named
 * @returns {string | null} null if it names nothing that the sheet has
 */
export function answer(question, view, opponent) {
  const { rules, rounds, players, you } = view;
  let text = folded(question);
  /**
   * Take the longest of these that the question names out of it, also with the "s" of a plural or
   * of "Anns Kreuzer".
   * @param {string[]} names
   */
  function take(names, titleOf = (/** @type {string} */ name) => name) {
    for (const name of [...names].sort((a, b) => titleOf(b).length - titleOf(a).length)) {
      const words = folded(titleOf(name));
      const found =
        words.trim() && [words, `${words.trimEnd()}s `].find((form) => text.includes(form));
      if (!found) continue;
      text = text.replace(found, " ");
      return name;
    }
  }
  const spellings = (/** @type {keyof typeof KEYWORDS} */ key) =>
    `${KEYWORDS[key]},${ENGLISH_KEYWORDS[key]}`.split(",").map(folded);
  const has = (/** @type {keyof typeof KEYWORDS} */ key) =>
    spellings(key).some((word) => text.includes(word));
  const after = (/** @type {keyof typeof KEYWORDS} */ key) =>
    spellings(key).flatMap((word) => text.split(word)[1]?.split(" ")[0] || [])[0] ?? "";

  const grid = readGrid(rules.grid);
  const landed = roundsAt(rules, rounds, opponent);
  const called = calledCells(landed);
  const [row, column, round] = [after("row").toUpperCase(), after("column"), after("round")];
  const all = Array.from({ length: grid.rows * grid.cols }, (_cell, at) =>
    cellName({ row: Math.floor(at / grid.cols), col: at % grid.cols }),
  );
  if (/^[A-Z]$/.test(row))
    return freeAmong(
      all.filter((cell) => cell[0] === row),
      called,
      view,
    );
  if (/^\d+$/.test(column))
    return freeAmong(
      all.filter((cell) => cell.slice(1) === column),
      called,
      view,
    );
  if (/^\d+$/.test(round)) return tellRound(view, Number(round));

  const [people, ships] = [players.map(({ name }) => name), rules.ships.map(({ name }) => name)];
  const inFull = take(people) ?? (has("mine") ? you?.name : undefined);
  const shipInFull = take(ships, shipTitle) ?? take(ships);
  const [named, ...namesakes] = inFull ? [inFull] : people.filter((name) => hasPart(text, name));
  const [ship, ...sisters] = shipInFull
    ? [shipInFull]
    : ships.filter((name) => hasPart(text, `${shipTitle(name)} ${name}`));
  if (named && namesakes.length) return whichOf([named, ...namesakes].map(isolated));
  if (ship && sisters.length) return whichOf([ship, ...sisters].map(shipTitle));
  const cell = text.match(/ ([a-z]\d+) /)?.[1]?.toUpperCase();
  if (cell)
    return onGrid(grid, placeOf(cell)) ? aboutCell(view, cell, named ?? opponent) : offGrid(view);
  if (ship) return aboutShips(view, named ?? opponent, ship);
  // French has one word for a turn and a round.
  if (has("turn") && !has("last"))
    return view.turn ? whoseTurn(view) : outcome(view.winners, you?.name);
  if (has("last"))
    return tellRound(
      view,
      rounds.findLast(({ player }) => player === (named ?? player))?.round ?? 0,
    );
  if (named || has("fleet")) return aboutShips(view, named ?? opponent);
  if (has("free"))
    return ngettext("{count} cell is free.", "{count} cells are free.", all.length - called.size);
  return null;
}

/** What can be asked. @param {View} view @param {string} opponent */
export const examples = ({ rules }, opponent) =>
  // Translators: Each example must have a word of the lists "words in a typed question".
  _(
    "Try “what hit {player}’s {ship}”, “what is free in row C”, “column 3”, “C3”, “round 2”, “last round”, “my ships” or “whose turn”.",
    { player: isolated(opponent), ship: shipTitle(rules.ships[0]?.name ?? "") },
  );

/** Whether it has a word of this name, such as "Joe" or "carrier". @param {string} text folded @param {string} name */
const hasPart = (text, name) =>
  folded(name)
    .split(" ")
    .some(
      (word) =>
        word.length >= SHORTEST_PART && [" ", "s "].some((end) => text.includes(` ${word}${end}`)),
    );

/** @param {string[]} names */
const whichOf = (names) => _("That fits {names}. Which do you mean?", { names: listing(names) });

/** @param {View} view */
function offGrid({ rules }) {
  const { rows, cols } = readGrid(rules.grid);
  return _("The grid runs from A1 to {last}.", { last: `${rowLetter(rows - 1)}${cols}` });
}

/** @param {string[]} cells @param {Map<string, number>} called @param {View} view */
function freeAmong(cells, called, view) {
  const free = cells.filter((cell) => !called.has(cell));
  if (!cells.length) return offGrid(view);
  if (!free.length) return _("Nothing is free there.");
  return ngettext("{cells} is free.", "{cells} are free.", free.length, { cells: listing(free) });
}

/** @param {View} view @param {number} number */
function tellRound({ rounds, you }, number) {
  const round = rounds[number - 1];
  return round ? narration(round, you?.name) : _("That round hasn’t been played.");
}

/** @param {View} view */
const whoseTurn = ({ turn, you, allowance }) =>
  turn === you?.name
    ? ngettext(
        "Your turn. You have {spelled} shot.",
        "Your turn. You have {spelled} shots.",
        allowance ?? 0,
      )
    : _("It’s {player}’s turn.", { player: isolated(turn ?? "") });

/** @param {View} view @param {string} cell @param {string} player whose grid, if each has one */
function aboutCell({ rules, rounds, you }, cell, player) {
  const round = rounds[(marksOn(rules, rounds, player).get(cell)?.round ?? 0) - 1];
  const isOwnGrid = sharesGrid(rules) || player === you?.name;
  const own = isOwnGrid && shipsByCell(you?.fleet ?? {}).get(cell);
  return [
    round
      ? _("{cell} was already called in round {round}.", { cell, round: round.round })
      : ngettext("{cells} is free.", "{cells} are free.", 1, { cells: cell }),
    own && _("Your {ship} lies there.", { ship: shipTitle(own) }),
    round && narration(round, you?.name),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {View} view @param {string} player @param {string} [only] one ship, with its rounds' cells */
function aboutShips({ rules, rounds, you, fleets }, player, only) {
  const fleet = new Map(
    Object.entries((player === you?.name ? you.fleet : fleets?.[player]) ?? {}),
  );
  const boxes = damageBoxes(rules, rounds, player).filter(
    ({ ship }) => !only || ship === only || ship === WHOLE_FLEET,
  );
  const told = boxes.flatMap(({ ship, length, rounds: hits, sunk }) => {
    const blanks = { ship: capitalised(boxTitle(ship)), length };
    const lies = lineCells(fleet.get(ship) ?? "");
    return [
      sunk
        ? _("{ship}: sunk.", blanks)
        : hits.length
          ? ngettext(
              "{ship}: {count} hit of {length}.",
              "{ship}: {count} hits of {length}.",
              hits.length,
              blanks,
            )
          : _("{ship}: not hit.", blanks),
      fleet.has(ship) && _("It lies on {cells}.", { cells: listing(lies) }),
      only && cellsByRound(rounds, player, ship, hits),
    ];
  });
  return [`${fleetTitle(player, you?.name)}.`, ...told].filter(Boolean).join(" ");
}
