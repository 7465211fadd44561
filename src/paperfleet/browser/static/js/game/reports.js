/** Reports and rounds as sentences. */

import { _, ngettext, pgettext } from "../lib/i18n.js";
import { capitalised, isolated, labelled, listing } from "../lib/words.js";
import { entry, hitCount } from "./sheet.js";
import { shipTitle } from "./titles.js";

/** @typedef {import("./types.js").Round} Round */

/** A label, never part of a sentence. @param {string} player @param {string | undefined} me */
export const nameFor = (player, me) =>
  player === me ? pgettext("in place of a name", "You") : isolated(player);

/** The title of a player's own grid. @param {string} player @param {string | undefined} me */
export const watersTitle = (player, me) =>
  player === me ? _("Your waters") : _("{player}’s waters", { player: isolated(player) });

/** @param {string} player @param {string | undefined} me */
export const fleetTitle = (player, me) =>
  player === me ? _("Your fleet") : _("{player}’s fleet", { player: isolated(player) });

/** The players who had something to report. @param {Round} round */
export const damaged = (round) => Object.keys(round.counts ?? round.hits);

/**
 * What a player says: "One hit on my destroyer and two hits on my cruiser."
 * @param {Round} round
 * @param {string} player
 */
export function report(round, player) {
  const count = hitCount(round, player);
  if (!count) return _("No damage.");
  const cells = Object.entries(entry(round.cells, player) ?? {});
  const ships = Object.entries(entry(round.hits, player) ?? {});
  const parts = cells.length
    ? cells.map(([cell, ship]) => _("{cell} hit my {ship}", { cell, ship: shipTitle(ship) }))
    : ships.map(([ship, hits]) =>
        ngettext("{spelled} hit on my {ship}", "{spelled} hits on my {ship}", hits, {
          ship: shipTitle(ship),
        }),
      );
  const sunk = entry(round.sunk, player) ?? [];
  const hits = listing(parts) || ngettext("{spelled} hit", "{spelled} hits", count);
  const sinkings = sunk.map((ship) => _("My {ship} is sunk!", { ship: shipTitle(ship) }));
  return [`${capitalised(hits)}.`, ...sinkings].join(" ");
}

/** @param {Round} round @param {string | undefined} me */
const allReports = (round, me) =>
  damaged(round)
    .map((player) => labelled(nameFor(player, me), report(round, player)))
    .join(" ") || _("No damage.");

/** A round as a family calls it out. @param {Round} round @param {string | undefined} me */
export function calledOut(round, me) {
  const salvo = ngettext(
    "Round {round}, {spelled} shot: {cells}.",
    "Round {round}, {spelled} shots: {cells}.",
    round.shots.length,
    { round: round.round, cells: round.shots.join(", ") },
  );
  return `${salvo} ${allReports(round, me)}`;
}

/**
 * The cells that a damage box lights, for someone who can't see them.
 * @param {Round[]} rounds
 * @param {string} player
 * @param {string} ship
 * @param {readonly number[]} written the numbers in its box
 */
export const cellsByRound = (rounds, player, ship, written) =>
  rounds
    .filter(({ round }) => written.includes(round))
    .map(({ round, shots, cells }) => {
      const count = written.filter((each) => each === round).length;
      const named = shots.filter((cell) => entry(entry(cells, player), cell) === ship);
      const blanks = { round, cells: (named.length ? named : shots).join(", ") };
      return named.length || count === shots.length
        ? _("Round {round} hit it at {cells}.", blanks)
        : ngettext(
            "Round {round}, {spelled} hit among {cells}.",
            "Round {round}, {spelled} hits among {cells}.",
            count,
            blanks,
          );
    })
    .join(" ");

/** A whole round, for a screen reader. @param {Round} round @param {string | undefined} me */
export function narration(round, me) {
  const { length } = round.shots;
  const blanks = {
    round: round.round,
    player: isolated(round.player),
    cells: round.shots.join(", "),
  };
  const salvo =
    round.player === me
      ? ngettext(
          "Round {round}. You fired {count} shot: {cells}.",
          "Round {round}. You fired {count} shots: {cells}.",
          length,
          blanks,
        )
      : ngettext(
          "Round {round}. {player} fired {count} shot: {cells}.",
          "Round {round}. {player} fired {count} shots: {cells}.",
          length,
          blanks,
        );
  return `${salvo} ${allReports(round, me)}`;
}

/** @param {string[]} winners @param {string | undefined} me */
export function outcome(winners, me) {
  const [first = ""] = winners;
  if (winners.length === 1)
    return first === me ? _("You win!") : _("{player} wins!", { player: isolated(first) });
  const others = winners.filter((player) => player !== me).map(isolated);
  const players = listing(others);
  if (others.length === winners.length) return _("{players} tie!", { players });
  return others.length === 1
    ? _("You and {player} tie!", { player: players })
    : _("You, {players} tie!", { players });
}
