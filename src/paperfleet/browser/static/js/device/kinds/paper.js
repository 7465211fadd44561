/** The companion's notebooks, and one's own side of each game by link. */

import { askRules } from "../../game/rules-api.js";
import { ApiError } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { isolated, listing } from "../../lib/words.js";
import { byId } from "../layouts.js";
import { blend, holds, isEqual, laterOf, optional } from "../values.js";
import { roundsUntil } from "./common.js";

/** @typedef {import("../../companion/types.js").StoredGame} PaperGame */
/** @typedef {import("../../companion/link/types.js").StoredGame} LinkGame */

const NOTHING_NEW = ["own_link", "stale_link", "repeated_link"];

/** @param {PaperGame} later @param {PaperGame} earlier */
const continues = ({ notebook: later }, { notebook: earlier }) =>
  later.me === earlier.me &&
  /** @type {const} */ (["rules", "players", "moves", "fleets", "seals", "keys"]).every((part) =>
    holds(later[part], earlier[part]),
  );

/** @type {import("../types.js").Kind} */
export const notebooks = {
  layout: byId("companion"),
  shape: {
    notebook: { rules: {}, players: ["string"], moves: [{}], fleets: {}, seals: {}, keys: {} },
    draft: { shots: ["string"] },
    correction: optional({ at: "number", draft: { shots: ["string"] } }),
    seen: "number",
  },
  open: ({ notebook }) => askRules("/ui/companion/sheet", notebook),
  join: laterOf(continues, ({ seen }) => seen),
  title: (/** @type {PaperGame} */ { notebook: { players } }) =>
    _("A game on paper: {players}", { players: listing(players.map(isolated)) }),
  progress: (/** @type {PaperGame} */ { notebook, seen }) =>
    roundsUntil(notebook.moves.filter(({ kind }) => kind === "round").length, seen),
  keepsBoth: true,
};

/** The other player's side has the same id, and another key. @param {LinkGame} one @param {LinkGame} other */
const isSameSide = (one, other) => one.side.key === other.side.key;

/**
 * The rules take in the copy's links as if they were opened in turn, since a resignation rewrites
 * a link, and may cross the other player's.
 * @param {LinkGame} mine
 * @param {LinkGame} theirs
 * @returns {Promise<LinkGame | undefined>}
 */
async function joinSides(mine, theirs) {
  if (!isSameSide(mine, theirs)) return undefined;
  let game = mine;
  for (const link of theirs.side.links.filter((each) => !mine.side.links.includes(each))) {
    try {
      const { side, opponent, stage, ...answer } = await askRules("/ui/by-link/receive", {
        side: game.side,
        link,
      });
      game = { ...game, side, opponent, stage, unsent: Boolean(answer.link), draft: { shots: [] } };
    } catch (error) {
      if (!(error instanceof ApiError) || !error.status || error.status >= 429) throw error;
      if (!NOTHING_NEW.includes(error.code)) return undefined;
    }
  }
  const upToDate = [mine, theirs].filter(({ side }) => isEqual(side.links, game.side.links));
  const [latest = game] = upToDate.sort((one, other) => other.seen - one.seen);
  const pencil = blend(mine.pencil, theirs.pencil);
  const unsent = latest.unsent && upToDate.every((each) => each.unsent);
  return { ...latest, unsent, ...(pencil && { pencil }) };
}

/** @type {import("../types.js").Kind} */
export const linkGames = {
  layout: byId("link-games"),
  shape: {
    side: { key: "string", links: ["string"] },
    base: "string",
    stage: "string",
    draft: { shots: ["string"] },
    pencil: optional({ marks: {}, guesses: {} }),
    seen: "number",
  },
  open: ({ side }) => askRules("/ui/by-link/view", { side }),
  join: joinSides,
  isSame: isSameSide,
  title: (/** @type {LinkGame} */ { side, opponent }) =>
    _("A game by link: {players}", {
      players: listing([side.me, ...(opponent ? [opponent] : [])].map(isolated)),
    }),
  async progress(/** @type {LinkGame} */ { side, seen }) {
    const { sheet } = await askRules("/ui/by-link/view", { side });
    return roundsUntil(sheet ? sheet.rounds.length + Number(sheet.in_flight.length > 0) : 0, seen);
  },
  keepsBoth: true,
};
