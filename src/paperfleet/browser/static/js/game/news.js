/** What has happened, in sentences of three lengths: a round in full, in brief, and many summed up. */

import { _, ngettext, pgettext } from "../lib/i18n.js";
import { isolated, listing } from "../lib/words.js";
import { damaged } from "./reports.js";
import { entry, hitCount, sharesGrid, shotsLeft, sunkShips, WHOLE_FLEET } from "./sheet.js";
import { boxTitle, yourTitle } from "./titles.js";

/** @typedef {import("./types.js").Round} Round */
/** @typedef {Pick<import("./types.js").View, "rules" | "rounds">} Game */

/**
 * `sunk` and `hit` list ships with their owners, and `cell` is a lone shot. Each may be empty.
 * @typedef {{player: string, sunk: string, hit: string, cell: string}} Salvo
 */

const MOST_NAMED = 2;

/** The players whose last ship this round sank. @param {Game} game @param {Round} round */
export const putOut = ({ rules, rounds }, { round, sunk }) =>
  Object.keys(sunk).filter(
    (player) => !shotsLeft(rules, sunkShips(rounds.slice(0, round), player)),
  );

/**
 * The worst news first: "Blue sank your sub, and hit Red’s cruiser."
 * @param {Game} game
 * @param {Round} round
 * @param {string | undefined} me
 */
export function inFull(game, round, me) {
  const victims = damaged(round).sort((a, b) => Number(b === me) - Number(a === me));
  /** One owner is named once, and several with each ship. @param {(player: string) => string[]} titlesOf */
  function owned(titlesOf) {
    const owners = victims.filter((player) => titlesOf(player).length);
    const named = owners.flatMap((owner) =>
      (owners.length === 1 ? [listing(titlesOf(owner))] : titlesOf(owner)).map((ships) =>
        withOwner(ships, owner, round.player, me),
      ),
    );
    return listing(named);
  }
  const sunk = owned((player) =>
    (entry(round.sunk, player) ?? []).map((ship) => listed(ship, player, round.player, me)),
  );
  const hit = owned((player) =>
    Object.entries(entry(round.hits, player) ?? { [WHOLE_FLEET]: hitCount(round, player) })
      .filter(([ship]) => !entry(round.sunk, player)?.includes(ship))
      .map(
        ([ship, hits]) =>
          listed(ship, player, round.player, me) + (hits > 1 ? `\u00a0×${hits}` : ""),
      ),
  );
  const cell = (round.shots.length === 1 && round.shots[0]) || "";
  const salvo = { player: isolated(round.player), sunk, hit, cell };
  const tell = round.player === me ? ownSalvo : othersSalvo;
  return sentences(tell(salvo, sharesGrid(game.rules)), ...whoIsOut(putOut(game, round), me));
}

/**
 * A ship in one of `withOwner`'s lists. English has only its title there.
 * @param {string} name @param {string} owner @param {string} shooter @param {string | undefined} me
 */
function listed(name, owner, shooter, me) {
  const blanks = { ship: boxTitle(name) };
  if (owner === me && owner !== shooter) return yourTitle(name);
  // Translators: A direct object, like "deinen eigenen Kreuzer". The list is then just "{ships}".
  if (owner === me) return pgettext("each ship in “your own {ships}”", "{ship}", blanks);
  // Translators: A direct object, like "den eigenen Kreuzer". The list is then just "{ships}".
  if (owner === shooter) return pgettext("each ship in “their own {ships}”", "{ship}", blanks);
  // Translators: A direct object, like "el crucero", if the list is "{ships} de {player}".
  return pgettext("each ship in “{player}’s {ships}”", "{ship}", blanks);
}

/** @param {string} ships titles @param {string} owner @param {string} shooter @param {string | undefined} me */
function withOwner(ships, owner, shooter, me) {
  if (owner === shooter)
    return owner === me
      ? pgettext("what was hit or sunk", "your own {ships}", { ships })
      : pgettext("what was hit or sunk", "their own {ships}", { ships });
  return owner === me
    ? pgettext("what was hit or sunk", "your {ships}", { ships })
    : pgettext("what was hit or sunk", "{player}’s {ships}", { player: isolated(owner), ships });
}

/** @param {Salvo} salvo @param {boolean} isShared the grid */
function ownSalvo(salvo, isShared) {
  const { sunk, hit, cell } = salvo;
  // Translators: Here and in the sentences after it, {sunk} and {hit} are lists of the phrases in
  // "what was hit or sunk", like "your sub and Ann’s cruiser".
  if (sunk && hit) return _("You sank {sunk}, and hit {hit}.", salvo);
  if (sunk) return cell ? _("You sank {sunk} at {cell}.", salvo) : _("You sank {sunk}.", salvo);
  if (hit) return cell ? _("You hit {hit} at {cell}.", salvo) : _("You hit {hit}.", salvo);
  if (isShared) return cell ? _("You hit nothing at {cell}.", salvo) : _("You hit nothing.");
  return cell ? _("You missed at {cell}.", salvo) : _("You missed.");
}

/** @param {Salvo} salvo @param {boolean} isShared the grid */
function othersSalvo(salvo, isShared) {
  const { sunk, hit, cell } = salvo;
  if (sunk && hit) return _("{player} sank {sunk}, and hit {hit}.", salvo);
  if (sunk)
    return cell ? _("{player} sank {sunk} at {cell}.", salvo) : _("{player} sank {sunk}.", salvo);
  if (hit)
    return cell ? _("{player} hit {hit} at {cell}.", salvo) : _("{player} hit {hit}.", salvo);
  if (isShared)
    return cell ? _("{player} hit nothing at {cell}.", salvo) : _("{player} hit nothing.", salvo);
  return cell ? _("{player} missed at {cell}.", salvo) : _("{player} missed.", salvo);
}

/** "Blue made 5 hits and sank 1 ship." @param {Game} game @param {Round} round @param {string | undefined} me */
export function inBrief(game, round, me) {
  const { hits, sunk } = harm([round], () => true);
  if (!hits) return inFull(game, round, me);
  const blanks = {
    player: isolated(round.player),
    hits: countedHits(hits),
    ships: countedShips(sunk.length),
  };
  const [own, others] = sunk.length
    ? [
        // Translators: {hits} is like "3 hits", and {ships} like "2 ships".
        _("You made {hits} and sank {ships}.", blanks),
        _("{player} made {hits} and sank {ships}.", blanks),
      ]
    : [
        ngettext("You made {count} hit.", "You made {count} hits.", hits),
        ngettext("{player} made {count} hit.", "{player} made {count} hits.", hits, blanks),
      ];
  return sentences(round.player === me ? own : others, ...whoIsOut(putOut(game, round), me));
}

/**
 * Other people's rounds, from what matters most to `me` to what matters least.
 * @param {Game} game
 * @param {Round[]} rounds
 * @param {string} me
 * @returns {[essential: string, rest: string]}
 */
export function summedUp(game, rounds, me) {
  const [mine, theirs] = [true, false].map((isMe) =>
    harm(rounds, (name) => (name === me) === isMe),
  );
  const out = rounds.flatMap((round) => putOut(game, round));
  const own = () => {
    if (!mine?.hits) return _("Nobody hit you.");
    return mine.sunk.length
      ? // Translators: Each of {ships} may have its own "your": see "each ship in “your {ships}”".
        ngettext(
          "You took {count} hit and lost your {ships}.",
          "You took {count} hits and lost your {ships}.",
          mine.hits,
          { ships: listing(mine.sunk.map(yourTitle)) },
        )
      : ngettext("You took {count} hit.", "You took {count} hits.", mine.hits);
  };
  const others = () => {
    if (!theirs?.hits) return "";
    return theirs.sunk.length
      ? _("The others took {hits} and lost {ships}.", {
          hits: countedHits(theirs.hits),
          ships: countedShips(theirs.sunk.length),
        })
      : ngettext("The others took {count} hit.", "The others took {count} hits.", theirs.hits);
  };
  return [sentences(own(), ...whoIsOut(out, me)), others()];
}

/** @param {number} count */
const countedHits = (count) => ngettext("{count} hit", "{count} hits", count);

/** @param {number} count */
const countedShips = (count) => ngettext("{count} ship", "{count} ships", count);

/** @param {string[]} parts */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {Round[]} rounds @param {(player: string) => boolean} counts */
function harm(rounds, counts) {
  const reports = rounds.flatMap((round) =>
    damaged(round)
      .filter(counts)
      .map((player) => ({ hits: hitCount(round, player), sunk: entry(round.sunk, player) ?? [] })),
  );
  return {
    hits: reports.reduce((sum, { hits }) => sum + hits, 0),
    sunk: reports.flatMap(({ sunk }) => sunk),
  };
}

/** @param {string[]} out @param {string | undefined} me */
function whoIsOut(out, me) {
  const others = out.filter((player) => player !== me).map(isolated);
  const mine = others.length < out.length ? _("You’re out.") : "";
  if (others.length > MOST_NAMED)
    return [mine, ngettext("{count} player is out.", "{count} players are out.", others.length)];
  if (others.length > 1) return [mine, _("{players} are out.", { players: listing(others) })];
  return [mine, others[0] ? _("{player} is out.", { player: others[0] }) : ""];
}
