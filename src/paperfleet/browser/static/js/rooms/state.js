/** The game page's state that the server never sees: the aim, pencil marks and highlights. */

import { damaged } from "../game/reports.js";
import { calledCells, roundsAt } from "../game/sheet.js";
import { ngettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { listing } from "../lib/words.js";
import { isMyTurn } from "./alerts.js";
import { notesOf } from "./storage.js";

/** @typedef {ReturnType<typeof createPage>} RoomPage */
/** @typedef {import("../game/types.js").View} View */

/**
 * @typedef {object} Unsaved what a reload may forget
 * @property {number | null} litRound
 * @property {{player: string, ship: string} | null} litBox
 * @property {boolean} explaining whether what is lit is newer than the last round
 * @property {boolean} pencilling
 * @property {string | null} guessFrom one end of a ship that is being pencilled in
 * @property {number | null} replayed how many rounds the replay shows, or null for all
 * @property {boolean} fading the rounds that didn't hit the opponent in question
 * @property {import("./addons.js").Overlay | null} overlay
 */
/** @typedef {{round?: View["rounds"][number], isEnd?: boolean}} Cue what is to be acted out */
/** @typedef {Record<string, Record<string, string>>} Guesses pencilled ships' ends, by seat and ship */
/** @typedef {import("./storage.js").Notes & {guesses: Guesses} & Unsaved} State */

const NOTED = ["aimed", "marks", "guesses", "opponent"];

/** @param {import("./session.js").Session} session */
export function createPage(session) {
  const notes = notesOf(session.code, session.view.you?.seat ?? 0);
  /** @type {State} */
  let state = {
    guesses: {},
    ...notes.get(),
    ...{
      litRound: null,
      litBox: null,
      explaining: false,
      pencilling: false,
      guessFrom: null,
      replayed: null,
      fading: false,
      overlay: null,
    },
  };
  let redraw = () => {};
  /** @type {Cue | null} */
  let cue = null;
  /** @type {((round: number) => void)[]} */
  const replayListeners = [];
  /** @type {((box: State["litBox"]) => void)[]} */
  const boxListeners = [];
  const boxChanged = changeDetector();
  boxChanged(null);

  function tellOfBox() {
    if (boxChanged(state.litBox)) for (const listener of boxListeners) listener(state.litBox);
  }

  /** @param {Partial<State>} changes */
  function keep(changes) {
    state = { ...state, ...changes };
    state.explaining ||= Boolean(changes.litRound || changes.litBox || changes.fading);
    const { aimed, marks, guesses, opponent } = state;
    const noted = { aimed, marks, guesses, opponent };
    if (session.me && NOTED.some((key) => key in changes))
      notes.update((old) => ({ ...old, ...noted }));
  }

  /** @param {Partial<State>} changes */
  function change(changes) {
    keep(changes);
    if (session.signal.aborted) return;
    redraw();
    tellOfBox();
  }

  /**
   * The opponent in question, whose boxes and marks are showing: the one chosen, or else the one
   * whom this player hit last. At the end, the player whose fleet is showing.
   */
  function opponent() {
    const { players, status, rounds, you } = session.view;
    const others = players.filter(({ seat }) => seat !== you?.seat);
    const standing = others.filter((player) => player.state === "in");
    const chosen = (status === "finished" ? players : standing).find(
      ({ seat }) => seat === state.opponent,
    );
    const hit = rounds.filter(({ player }) => player === you?.name).flatMap(damaged);
    const last = hit.findLast((name) => standing.some((player) => player.name === name));
    return chosen ?? standing.find(({ name }) => name === last) ?? standing[0] ?? others[0];
  }

  /** The cells that this player can't call, each with its round. */
  function closed() {
    const { rules, rounds } = session.view;
    return calledCells(roundsAt(rules, rounds, opponent()?.name ?? ""));
  }

  /** @param {string[]} cells */
  function aim(cells) {
    const called = closed();
    change({ aimed: [...new Set(cells)].filter((cell) => !called.has(cell)) });
  }

  /** Rub out planned shots that have since been called. @param {View} view */
  function keepPlan(view) {
    const called = closed();
    const [inPlay, caller] = [
      session.me?.state === "in" && view.status === "playing",
      view.you?.name,
    ];
    const taken = state.aimed.filter(
      (cell) => view.rounds[(called.get(cell) ?? 0) - 1]?.player !== caller && called.has(cell),
    );
    if (taken.length && inPlay)
      toast(
        ngettext(
          "{cells} in your plan has just been called.",
          "{cells} in your plan have just been called.",
          taken.length,
          { cells: listing(taken) },
        ),
      );
    const aimed = inPlay ? state.aimed.filter((cell) => !called.has(cell)) : [];
    if (aimed.length < state.aimed.length) keep({ aimed });
  }

  keepPlan(session.view);
  session.listen((view, before) => {
    keepPlan(view);
    const hasTurnCome = isMyTurn(view) && !isMyTurn(before);
    if (hasTurnCome || session.me?.state !== "in") state = { ...state, pencilling: false };
    const isEnd = view.status === "finished" && before.status === "playing";
    const round = view.rounds.slice(before.rounds.length).at(-1);
    if (round || isEnd) cue = { round, isEnd };
    if (isEnd || opponent()?.seat !== state.opponent) state = { ...state, fading: false };
    if (view.rounds.length === before.rounds.length) return;
    state = { ...state, overlay: null, explaining: false };
    const mine = view.rounds
      .slice(before.rounds.length)
      .some(({ player }) => player === view.you?.name);
    if (mine || view.status === "finished") state = { ...state, litRound: null, litBox: null };
    tellOfBox();
  });

  return {
    session,
    change,
    closed,
    aim,
    get state() {
      return state;
    },
    get opponent() {
      return opponent();
    },
    /** The rounds on the sheet: all of them, unless the replay is wound back. */
    get rounds() {
      return session.view.rounds.slice(0, state.replayed ?? undefined);
    },
    /** Light a round, or put it out if it is lit. @param {number} round */
    lightRound: (round) =>
      change({ litRound: state.litRound === round ? null : round, litBox: null }),
    /** What has yet to be acted out. Of several new rounds, that is only the last. */
    takeCue() {
      const taken = cue;
      cue = null;
      return taken;
    },
    /** @param {number} round @param {boolean} [acted] with its drama */
    replayTo(round, acted = false) {
      const replayed = Math.max(0, Math.min(round, session.view.rounds.length));
      if (acted && replayed) cue = { round: session.view.rounds[replayed - 1] };
      change({ replayed, litRound: replayed || null, litBox: null, overlay: null });
      for (const listener of replayListeners) listener(replayed);
    },
    /** @param {(round: number) => void} listener */
    onReplay: (listener) => void replayListeners.push(listener),
    /** @param {(box: State["litBox"]) => void} listener */
    onBox: (listener) => void boxListeners.push(listener),
    /** @param {() => void} draw */
    onChange(draw) {
      redraw = draw;
    },
  };
}
