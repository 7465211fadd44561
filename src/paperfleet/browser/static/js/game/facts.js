/** What is worth retelling about a finished game. */

import { _, ngettext } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { damaged } from "./reports.js";
import { entry, hitCount } from "./sheet.js";
import { shipTitle } from "./titles.js";

/** @typedef {import("./types.js").Round} Round */
/** @typedef {Pick<import("./types.js").View, "rules" | "rounds" | "winners" | "by_resignation">} Game */
/** @typedef {(game: Game, me: string | undefined) => string | false | undefined} Fact */

const MOST_TOLD = 2;
const NARROW = 3;
const GOOD_SALVO = 3;
const GOOD_RUN = 4;

/** The hits that a round made on other people. @param {Round} round */
const hitsBy = (round) =>
  damaged(round).reduce(
    (sum, player) => sum + (player === round.player ? 0 : hitCount(round, player)),
    0,
  );

/** @param {Round[]} rounds @param {string} player */
export const hitsMade = (rounds, player) =>
  rounds.reduce((sum, round) => sum + (round.player === player ? hitsBy(round) : 0), 0);

/** The rarest first. @param {Game} game @param {string | undefined} me */
export const factsOf = (game, me) =>
  [narrowWin, manySunk, ownShipSunk, longestRun, bestSalvo, neverHit, accuracy]
    .flatMap((fact) => fact(game, me) || [])
    .slice(0, MOST_TOLD);

/** The first round with the highest score. @param {Round[]} rounds @param {(round: Round) => number} score */
function best(rounds, score) {
  const count = Math.max(0, ...rounds.map(score));
  const round = rounds.find((each) => score(each) === count);
  const player = round?.player ?? "";
  return { count, player, blanks: { player: isolated(player), round: round?.round ?? 0 } };
}

/** @type {Fact} */
function narrowWin({ rules, rounds, winners: [winner = "", tied], by_resignation }, me) {
  const cells = rules.ships.reduce((sum, { length }) => sum + length, 0);
  const left = rounds.reduce((sum, round) => sum - hitCount(round, winner), cells);
  if (tied || by_resignation || left > NARROW || left === cells) return false;
  return winner === me
    ? ngettext(
        "You won just {spelled} hit from defeat.",
        "You won just {spelled} hits from defeat.",
        left,
      )
    : ngettext(
        "{player} won just {spelled} hit from defeat.",
        "{player} won just {spelled} hits from defeat.",
        left,
        { player: isolated(winner) },
      );
}

/** @type {Fact} */
function manySunk({ rounds }, me) {
  const { count, player, blanks } = best(
    rounds,
    (round) =>
      Object.entries(round.sunk).flatMap(([owner, ships]) => (owner === round.player ? [] : ships))
        .length,
  );
  if (count < 2) return false;
  return player === me
    ? ngettext(
        "You sank {spelled} ship at once in round {round}.",
        "You sank {spelled} ships at once in round {round}.",
        count,
        blanks,
      )
    : ngettext(
        "{player} sank {spelled} ship at once in round {round}.",
        "{player} sank {spelled} ships at once in round {round}.",
        count,
        blanks,
      );
}

/** @type {Fact} */
function ownShipSunk({ rounds }, me) {
  const round = rounds.find(({ sunk, player }) => entry(sunk, player)?.length);
  if (!round) return false;
  const ship = shipTitle(entry(round.sunk, round.player)?.[0] ?? "");
  const blanks = { player: isolated(round.player), ship, round: round.round };
  return round.player === me
    ? _("You sank your own {ship} in round {round}.", blanks)
    : _("{player} sank their own {ship} in round {round}.", blanks);
}

/** @type {Fact} */
function longestRun({ rules, rounds }, me) {
  if (rules.shots !== 1) return false;
  const { count, player, blanks } = best(rounds, (first) => {
    const own = rounds.slice(first.round - 1).filter((round) => round.player === first.player);
    const miss = own.findIndex((round) => !hitsBy(round));
    return miss < 0 ? own.length : miss;
  });
  if (count < GOOD_RUN) return false;
  return player === me
    ? ngettext("You made {spelled} hit in a row.", "You made {spelled} hits in a row.", count)
    : ngettext(
        "{player} made {spelled} hit in a row.",
        "{player} made {spelled} hits in a row.",
        count,
        blanks,
      );
}

/** @type {Fact} */
function bestSalvo({ rounds }, me) {
  const { count, player, blanks } = best(rounds, hitsBy);
  if (count < GOOD_SALVO) return false;
  return player === me
    ? ngettext(
        "You fired the best salvo: {spelled} hit in round {round}.",
        "You fired the best salvo: {spelled} hits in round {round}.",
        count,
        blanks,
      )
    : ngettext(
        "{player} fired the best salvo: {spelled} hit in round {round}.",
        "{player} fired the best salvo: {spelled} hits in round {round}.",
        count,
        blanks,
      );
}

/** @type {Fact} */
function neverHit({ rules, rounds, winners: [winner = ""], by_resignation }, me) {
  if (by_resignation || rules.reports === "count") return false;
  const ship = rules.ships.find(({ name }) =>
    rounds.every(({ hits }) => !entry(entry(hits, winner), name)),
  );
  if (!ship) return false;
  const blanks = { player: isolated(winner), ship: shipTitle(ship.name) };
  return winner === me
    ? _("Nobody ever found your {ship}.", blanks)
    : _("Nobody ever found {player}’s {ship}.", blanks);
}

/** @type {Fact} */
function accuracy({ rounds, winners: [winner = ""] }, me) {
  const fired = rounds.flatMap(({ player, shots }) => (player === winner ? shots : [])).length;
  const count = hitsMade(rounds, winner);
  if (!count) return false;
  const blanks = {
    player: isolated(winner),
    shots: ngettext("{count} shot", "{count} shots", fired),
  };
  return winner === me
    ? // Translators: {shots} is like "12 shots", and can't change its case.
      ngettext(
        "You made {count} hit with {shots}.",
        "You made {count} hits with {shots}.",
        count,
        blanks,
      )
    : ngettext(
        "{player} made {count} hit with {shots}.",
        "{player} made {count} hits with {shots}.",
        count,
        blanks,
      );
}
