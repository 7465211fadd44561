/** One open game. Every entry is stored at once; the rules then say what follows from it. */

import { askRules } from "../game/rules-api.js";
import { entry } from "../game/sheet.js";
import { ApiError } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { blankDraft, putGame, storedGames } from "./storage.js";

/** @typedef {import("./types.js").StoredGame} StoredGame */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Notebook} Notebook */
/** @typedef {ReturnType<typeof createPage>} CompanionPage */

/** @param {string} id @param {StoredGame} game @param {() => void} reopen choose the screen afresh */
export function createPage(id, game, reopen) {
  let redraw = () => {};
  /** @type {Map<string, {about: string, value?: any, error?: ApiError}>} */
  const queries = new Map();

  /** @param {Partial<StoredGame>} changes */
  function change(changes) {
    game = { ...game, ...changes };
    putGame(id, game);
    redraw();
  }

  /** While a round is corrected, the sheet stands as it did before that round. */
  const notebook = () => ({
    ...game.notebook,
    moves: game.notebook.moves.slice(0, game.correction?.at),
  });

  /**
   * The rules' answer about the notebook as it is now: empty until it comes, and never stale.
   * @param {string} topic
   * @param {object} [more] of the question
   */
  function query(topic, more) {
    const body = { ...notebook(), ...more };
    const about = JSON.stringify(body);
    const known = queries.get(topic);
    if (known?.about === about) return known;
    /** @type {NonNullable<typeof known>} */
    const asked = { about };
    queries.set(topic, asked);
    askRules(`/ui/companion/${topic}`, body)
      .then(
        (value) => Object.assign(asked, { value }),
        (error) => Object.assign(asked, { error }),
      )
      .then(() => queries.get(topic) === asked && redraw());
    return asked;
  }

  function retry() {
    for (const [topic, { error }] of queries) if (error instanceof ApiError) queries.delete(topic);
    redraw();
  }

  /** @param {Move[]} moves @param {Partial<StoredGame>} [more] */
  const setMoves = (moves, more) =>
    change({ notebook: { ...game.notebook, moves }, correction: null, ...more });

  /** @param {Partial<import("./types.js").Draft>} changes */
  function write(changes) {
    const { correction, draft } = game;
    if (!correction) return change({ draft: { ...draft, ...changes } });
    change({ correction: { ...correction, draft: { ...correction.draft, ...changes } } });
  }

  /** @param {Move} move the next one, or the one being corrected */
  function save(move) {
    const { correction, notebook } = game;
    if (correction) setMoves(notebook.moves.map((old, at) => (at === correction.at ? move : old)));
    else setMoves([...notebook.moves, move], move.kind === "round" ? { draft: blankDraft() } : {});
  }

  /** @param {number} at */
  function correct(at) {
    const move = game.notebook.moves[at];
    if (move?.kind !== "round") return;
    const { shots, hits, sunk, counts = {}, cells = {} } = move;
    change({ correction: { at, draft: { shots, hits, sunk, counts, cells } } });
    showTop();
  }

  return {
    id,
    change,
    query,
    retry,
    write,
    save,
    correct,
    notebook,
    reopen,
    get game() {
      return game;
    },
    get draft() {
      return game.correction?.draft ?? game.draft;
    },
    /** @param {number} at */
    remove: (at) => setMoves(game.notebook.moves.filter((_, index) => index !== at)),
    isCurrent: () => withoutTime(entry(storedGames.get(), id)) === withoutTime(game),
    /** @param {() => void} draw */
    onChange(draw) {
      redraw = draw;
      draw();
    },
    close() {
      redraw = () => {};
    },
  };
}

export function showTop() {
  byId("main").focus({ preventScroll: true });
  scrollTo(0, 0);
}

const withoutTime = (/** @type {StoredGame | undefined} */ game) =>
  JSON.stringify({ ...game, seen: 0 });

/** The number of each move that is a round, by its index. @param {Move[]} moves */
export function roundNumbers(moves) {
  let rounds = 0;
  return moves.map(({ kind }) => (kind === "round" ? ++rounds : 0));
}
