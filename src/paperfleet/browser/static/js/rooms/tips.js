/** Tips for a first game: one at a time, when play has just given an example. */

import { damaged } from "../game/reports.js";
import { sharesGrid, sunkShips, usesPegs } from "../game/sheet.js";
import { button } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { stored } from "../lib/storage.js";
import { isMyTurn } from "./alerts.js";
import { prefer, preferences } from "./storage.js";

/** @typedef {import("../game/types.js").View} View */

const LESSON_OF_LINES = "lesson/2";
const puzzles = stored("puzzles", /** @type {Record<string, {solved: boolean}>} */ ({}));

/**
 * In the order in which they are offered. Their names are stored, in `tipsSeen`.
 * `opponent` is the one whose boxes are in sight.
 * @type {Record<string, (view: View, opponent: string) => string | false | undefined>}
 */
const TIPS = {
  shared: ({ rules }) =>
    sharesGrid(rules) &&
    _("Everyone’s ships hide on this one grid. Take care not to hit your own!"),
  waters: ({ rules, rounds }) =>
    !sharesGrid(rules) &&
    rounds.length < 2 &&
    _("You fire at the empty grid, where their ships are hiding. The smaller grid is yours."),
  pegs: ({ rules, rounds }) =>
    usesPegs(rules) &&
    rounds.length > 0 &&
    _("A dot is a miss, and a red cross is a hit. After a hit, try the cells next to it."),
  oneTap: ({ rules, rounds }) =>
    usesPegs(rules) &&
    rounds.length > 5 &&
    !preferences.get().oneTap &&
    _("For a quicker game, press One tap. Then a tap on the grid fires at once."),
  damage({ rules, rounds }, opponent) {
    const round =
      rules.shots !== 1 &&
      rules.reports !== "cell" &&
      rounds.find((each) => damaged(each).includes(opponent));
    return (
      round &&
      _("Where did round {round} hit? Tap the box with a red {round} to light the suspects.", {
        round: round.round,
      })
    );
  },
  numbers: ({ rules, rounds }) =>
    rules.shots !== 1 &&
    rounds.length > 0 &&
    _(
      "A number on the grid is the round in which that cell was called. Tap one to see what its round hit.",
    ),
  lessons: ({ rules, rounds, you }) =>
    rules.shots !== 1 &&
    rules.reports !== "cell" &&
    rounds.some((round) => damaged(round).some((name) => name !== you?.name)) &&
    !puzzles.get()[LESSON_OF_LINES]?.solved &&
    _("Which shot was the hit? You can work it out."),
  sunk: ({ rules, rounds, players, you }) =>
    rules.shots === "ships" &&
    sunkShips(rounds, you?.name ?? "").length > 0 &&
    ngettext(
      "A sunk ship takes its shots with it. You now have {spelled} shot a turn.",
      "A sunk ship takes its shots with it. You now have {spelled} shots a turn.",
      players.find(({ seat }) => seat === you?.seat)?.shots ?? 0,
    ),
  plan: (view) =>
    !isMyTurn(view) &&
    view.players.filter(({ bot }) => !bot).length > 1 &&
    _("While you wait, tap cells to plan your next turn. Nobody else sees them."),
  fading: ({ rules, rounds, players }) =>
    sharesGrid(rules) &&
    players.length > 2 &&
    rounds.length > 5 &&
    _("Too many numbers? Tap a player’s name to fade the rounds that didn’t hit them."),
  pencil: ({ rules, rounds }) =>
    rules.shots !== 1 &&
    rounds.length > 7 &&
    _("Got a hunch? Use the Pencil to mark where a ship may be. Only you see the marks."),
};

/** @param {import("./state.js").RoomPage} page */
export function tipNote(page) {
  const { session } = page;
  const text = h("p", { class: "grow", "aria-live": "polite" });
  const lessons = h(
    "a",
    { class: "button small primary", href: "/puzzles#lesson/1", target: "_blank" },
    _("Learn how"),
  );
  const element = h(
    "div",
    { class: "note tip" },
    text,
    lessons,
    button(_("Got it"), dismiss, { kind: "small" }),
  );
  const salvosFired = () =>
    session.view.rounds.filter(({ player }) => player === session.me?.name).length;
  /** @type {{name: string, since: number} | null} */
  let showing = null;

  function dismiss() {
    if (showing) prefer({ tipsSeen: [...preferences.get().tipsSeen, showing.name] });
    showing = null;
    draw();
  }

  function draw() {
    // A tip that was on screen for a whole turn has been read.
    if (showing && showing.since < salvosFired()) return dismiss();
    const { tipsSeen } = preferences.get();
    const names = [showing?.name ?? "", ...Object.keys(TIPS)];
    const wordsOf = (/** @type {string} */ tip) =>
      TIPS[tip]?.(session.view, page.opponent?.name ?? "");
    const name = names.find((each) => !tipsSeen.includes(each) && wordsOf(each));
    if (name !== showing?.name) showing = name ? { name, since: salvosFired() } : null;
    const words = (name && session.me?.state === "in" && wordsOf(name)) || "";
    element.hidden = !words;
    lessons.hidden = name !== "lessons";
    if (text.textContent !== words) fill(text, words);
  }

  return { element, draw };
}
