/** This browser's games, with how each stands now. Those that wait for this person come first. */

import { gamesByLink } from "../companion/link/listing.js";
import { titleOf } from "../game/descriptions.js";
import { OUTCOMES, outcomeOf } from "../game/results.js";
import { ApiError } from "../lib/api.js";
import { button, iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { byId, fill, h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { writeFragment } from "../lib/game-links.js";
import { _, pgettext } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { fromNow, isolated, listing } from "../lib/words.js";
import { tables } from "../peers/storage.js";
import { presentView } from "../rooms/room.js";
import { forgetGame, rememberSeat, seats } from "../rooms/storage.js";

/** @typedef {import("../rooms/storage.js").SavedSeat} SavedSeat */
/** @typedef {keyof typeof STATES} State */

/** In the order of the list. */
const STATES = {
  turn: _("Your turn"),
  unsent: _("Send your link"),
  placing: _("Place your ships"),
  lobby: pgettext("state of a game", "Not started"),
  waiting: pgettext("state of a game", "Waiting"),
  unfinished: pgettext("state of a game", "Unfinished"),
  offline: pgettext("state of a game", "Offline"),
  ...OUTCOMES,
  finished: pgettext("state of a game", "Over"),
  gone: pgettext("state of a game", "Gone"),
};
const SHOWN_AT_FIRST = 4;
const REFRESH_MS = 10_000;

/** @type {Map<string, State>} by token */
const states = new Map();
const usualTitle = document.title;
const listChanged = changeDetector();
let [most, timer] = [SHOWN_AT_FIRST, 0];
let onChange = () => {};

/** @param {SavedSeat} seat @returns {State} */
const stateOf = ({ token, finished, outcome }) =>
  states.get(token) ?? outcome ?? (finished ? "finished" : "unfinished");

/** Draw the list, and keep it current while the page is in sight. @param {() => void} changed */
export function listSavedGames(changed) {
  onChange = changed;
  draw();
  if (isStatic) return;
  clearInterval(timer);
  timer = setInterval(refreshLikely, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshAll);
  refreshAll();
}

/** @param {State} state */
const rank = (state) => Object.keys(STATES).indexOf(state in OUTCOMES ? "finished" : state);

const inOrder = () =>
  seats.get().sort((a, b) => rank(stateOf(a)) - rank(stateOf(b)) || b.seen - a.seen);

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
    states.set(token, outcomeOf(view) ?? standing(view));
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
  const atTables = seats.get().map((seat) => ({ seat, state: stateOf(seat), seen: seat.seen }));
  const all = [...atTables, ...gamesByLink()].sort(
    (a, b) => rank(a.state) - rank(b.state) || b.seen - a.seen,
  );
  const shown = all.slice(0, most);
  if (!listChanged(all.length, shown)) return;
  onChange();
  const showAll = () => {
    most = Number.POSITIVE_INFINITY;
    draw();
  };
  const isWanted = all.some(({ state }) => state === "turn");
  document.title = isWanted ? `● ${STATES.turn} · paperfleet` : usualTitle;
  byId("saved").hidden = !all.length;
  fill(
    byId("saved-games"),
    shown.map((game) => ("seat" in game ? savedGame(game.seat) : gameByLink(game))),
    all.length > most &&
      h(
        "li",
        null,
        button(_("Show all {count}", { count: all.length }), showAll, { kind: "small" }),
      ),
  );
}

/** @param {string} title @param {State} state @param {string} about */
function summary(title, state, about) {
  const isMine = ["turn", "unsent", "placing"].includes(state);
  const badge = h(
    "span",
    { class: ["badge", isMine && "mine", state === "won" && "won"] },
    STATES[state],
  );
  return h(
    "span",
    { class: "grow" },
    h("b", { class: "clipped" }, title),
    h("small", null, badge, " ", about),
  );
}

/** It is forgotten on its own page. @param {ReturnType<typeof gamesByLink>[number]} game */
function gameByLink({ id, title, state, base, seen }) {
  // Translators: {ago} is like "2 hours ago" or "just now".
  const about = _("{game}, by link, {ago}", { game: titleOf(base), ago: fromNow(seen) });
  return h(
    "li",
    null,
    h("a", { href: `/link#game-${id}`, "data-key": id }, summary(title, state, about)),
  );
}

/** @param {SavedSeat} seat */
function savedGame(seat) {
  const { code, token, name, base, others, table } = seat;
  const isOnThisDevice = isStatic && (!table || Boolean(tables.get()[table]?.keys));
  const against = others.length
    ? _("Against {players}", { players: listing(others.map(isolated)) })
    : _("Game {code}", { code });
  const state = stateOf(seat);

  async function forget() {
    const text =
      isOnThisDevice && table
        ? _(
            "This phone keeps the game, so it will be gone for every player, with its earlier games and standings.",
          )
        : isOnThisDevice
          ? _(
              "It is only on this device, so it will be gone for good, with its earlier games and standings.",
            )
          : _("The game goes on, but this browser loses your seat and your pencil marks.");
    const question = { title: _("Forget this game?"), text, yes: _("Forget it"), no: _("Keep it") };
    const isLoss = isOnThisDevice || (state !== "gone" && !seat.finished);
    if (isLoss && !(await ask({ ...question, danger: true }))) return;
    await forgetGame(seat);
    draw();
  }

  const blanks = { game: titleOf(base), player: isolated(name), ago: fromNow(seat.seen) };
  const words = summary(against, state, _("{game}, as {player}, {ago}", blanks));
  return h(
    "li",
    null,
    h(
      "a",
      {
        href: `/g/${code}${writeFragment({ table, token: seat.isLost ? null : token })}`,
        "data-key": token.slice(0, 6),
      },
      words,
    ),
    iconButton("close", _("Forget game {code}", { code }), forget, { kind: "quiet small" }),
  );
}
