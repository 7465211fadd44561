/** This browser's games, with how each stands now. Those that wait for this person come first. */

import { titleOf } from "../game/descriptions.js";
import { ApiError } from "../lib/api.js";
import { button, iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { byId, fill, h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { fromNow, isolated, listing } from "../lib/words.js";
import { presentView } from "../rooms/room.js";
import { forgetGame, rememberSeat, seatPath, seats } from "../rooms/storage.js";

/** @typedef {import("../rooms/storage.js").SavedSeat} SavedSeat */
/** @typedef {keyof typeof STATES} State */

/** In the order of the list. */
const STATES = {
  turn: _("Your turn"),
  placing: _("Place your ships"),
  lobby: pgettext("state of a game", "Not started"),
  waiting: pgettext("state of a game", "Waiting"),
  unfinished: pgettext("state of a game", "Unfinished"),
  offline: pgettext("state of a game", "Offline"),
  finished: pgettext("state of a game", "Over"),
  gone: pgettext("state of a game", "Gone"),
};
const SHOWN_AT_FIRST = 6;
const REFRESH_MS = 10_000;

/** @type {Map<string, State>} by token */
const states = new Map();
const usualTitle = document.title;
const listChanged = changeDetector();
let [most, timer] = [SHOWN_AT_FIRST, 0];

/** @param {SavedSeat} seat @returns {State} */
const stateOf = ({ token, finished }) =>
  states.get(token) ?? (finished ? "finished" : "unfinished");

/** Draw the list, and keep it current while the page is in sight. */
export function listSavedGames() {
  draw();
  if (isStatic) return;
  clearInterval(timer);
  timer = setInterval(refreshLikely, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshAll);
  refreshAll();
}

function inOrder() {
  const rank = (/** @type {SavedSeat} */ seat) => Object.keys(STATES).indexOf(stateOf(seat));
  return seats.get().sort((a, b) => rank(a) - rank(b) || b.seen - a.seen);
}

/** A finished game is asked about too, as its room may have a new one. */
const refreshAll = () => refresh(seats.get());
const refreshLikely = () =>
  refresh(inOrder().filter(({ finished }, place) => !finished || place < SHOWN_AT_FIRST));

/** @param {SavedSeat[]} some */
async function refresh(some) {
  if (document.hidden) return;
  await Promise.all(some.filter((seat) => stateOf(seat) !== "gone").map(check));
  draw();
}

/** @param {SavedSeat} seat */
async function check({ code, token, seen, finished }) {
  try {
    // Looking at this list doesn't count as being at the table.
    const view = await presentView(code, token, "?unattended");
    states.set(token, standing(view));
    if (seats.get().some((seat) => seat.token === token)) rememberSeat(view, token, seen);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if ([401, 404].includes(error.status)) states.set(token, "gone");
    else if (!finished) states.set(token, "offline");
  }
}

/** @param {import("../game/types.js").View} view @returns {State} */
function standing({ status, turn, you }) {
  if (status === "lobby") return you && !you.fleet ? "placing" : "lobby";
  if (status === "finished") return "finished";
  return turn === you?.name ? "turn" : "waiting";
}

function draw() {
  const all = inOrder();
  const shown = all.slice(0, most);
  if (!listChanged(all.length, shown, shown.map(stateOf))) return;
  const showAll = () => {
    most = Number.POSITIVE_INFINITY;
    draw();
  };
  const isWanted = all.some((seat) => stateOf(seat) === "turn");
  document.title = isWanted ? `● ${STATES.turn} · paperfleet` : usualTitle;
  byId("saved").hidden = !all.length;
  fill(
    byId("saved-games"),
    shown.map(savedGame),
    all.length > most &&
      h(
        "li",
        null,
        button(_("Show all {count}", { count: all.length }), showAll, { kind: "small" }),
      ),
  );
}

/** @param {SavedSeat} seat */
function savedGame(seat) {
  const { code, token, name, base, others } = seat;
  const against = others.length
    ? _("Against {players}", { players: listing(others.map(isolated)) })
    : _("Game {code}", { code });
  const state = stateOf(seat);

  async function forget() {
    const text = isStatic
      ? _(
          "It is only on this device, so it will be gone for good, with its earlier games and standings.",
        )
      : _("The game goes on, but this browser loses your seat and your pencil marks.");
    const question = { title: _("Forget this game?"), text, yes: _("Forget it"), no: _("Keep it") };
    const isLoss = isStatic || (state !== "gone" && !seat.finished);
    if (isLoss && !(await ask({ ...question, danger: true }))) return;
    await forgetGame(seat);
    draw();
  }

  const about = h(
    "small",
    null,
    h("span", { class: ["badge", ["turn", "placing"].includes(state) && "mine"] }, STATES[state]),
    " ",
    _("{game}, as {player}, {ago}", {
      game: titleOf(base),
      player: isolated(name),
      ago: fromNow(seat.seen),
    }),
  );
  const words = h("span", { class: "grow" }, h("b", { class: "clipped" }, against), about);
  return h(
    "li",
    null,
    h("a", { href: seatPath(code, token), "data-key": token.slice(0, 6) }, words),
    iconButton("close", _("Forget game {code}", { code }), forget, { kind: "quiet small" }),
  );
}
