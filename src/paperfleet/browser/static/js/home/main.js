/** The home page: starting a game, joining one, and going back to one. */

import { GAMES } from "../game/descriptions.js";
import { botToBeat } from "../game/results.js";
import { pauseAfter } from "../game/timing.js";
import { ApiError, api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, fill } from "../lib/dom.js";
import { go, isStatic } from "../lib/edition.js";
import { writeFragment } from "../lib/game-links.js";
import { _, pgettext } from "../lib/i18n.js";
import { isSafariTab, keepSafeNote } from "../lib/keep-safe.js";
import { action } from "../lib/notify.js";
import { dailyCard } from "../puzzles/daily-card.js";
import { startSharing } from "../rooms/sharing.js";
import { preferences, seatPath } from "../rooms/storage.js";
import { ladder } from "../widgets/ladder.js";
import { sampleSheet } from "./pictures.js";
import { readRoomCode } from "./room-code.js";
import { listSavedGames } from "./saved.js";

const NAMELESS = pgettext("a player who gave no name", "Skipper");

function chosenGame() {
  const base = byId("games").querySelector(":checked")?.getAttribute("value");
  return /** @type {keyof typeof GAMES} */ (base ?? "paper");
}

/** @param {string} name @param {string[]} bots */
const newGame = (name, bots) => ({
  rules: chosenGame(),
  name,
  bots,
  bot_pause: pauseAfter(chosenGame() === "classic" ? 1 : "ships"),
});

/** @param {string} name @param {string[]} bots @param {boolean} [isShared] by pass and play */
async function create(name, bots, isShared = false) {
  const body = newGame(name, bots);
  const { code, token } = isStatic
    ? await (await import("../site/openings.js")).openGame(body)
    : await api("/api/games", { body });
  if (isShared) startSharing(token);
  go(seatPath(code, token));
}

/** @param {(name: string) => Promise<unknown>} start */
async function askForName(start) {
  const { nameForm } = await import("../rooms/joining.js");
  openDialog(
    GAMES[chosenGame()].title,
    nameForm(_("Set up the game"), (name) => start(name.trim())),
  );
}

/** @param {string} bot */
const playBot = (bot) => create(preferences.get().name || NAMELESS, [bot]);

const drawLadder = () => fill(byId("ladder"), ladder(botToBeat(), playBot));

const passAndPlay = () => askForName((name) => create(name, [], true));

async function playWithFriends() {
  if (!isStatic) return askForName((name) => create(name, []));
  const { hostTable, offerPassAndPlay } = await import("./friends.js");
  if (navigator.onLine) return askForName((name) => hostTable(newGame(name, [])));
  if (await offerPassAndPlay()) await passAndPlay();
}

async function join() {
  const room = readRoomCode(byId("code", HTMLInputElement).value);
  if (!room || isStatic !== Boolean(room.table)) {
    const text = isStatic
      ? _("Paste the whole link that the host sent.")
      : room
        ? _("That game is on a phone, not on this server. Open its link instead.")
        : _("A room code has 6 letters and digits. Ask the host for it.");
    throw new ApiError("unreadable", text, 400);
  }
  if (!isStatic) await api(`/api/games/${room.code}/room`);
  go(`/g/${room.code}${writeFragment(room)}`);
}

const describeGame = () => fill(byId("about"), GAMES[chosenGame()].about);

byId("games").addEventListener("change", describeGame);
byId("with-bot").addEventListener(
  "click",
  action(() => playBot(botToBeat())),
);
byId("on-one-device").addEventListener("click", action(passAndPlay));
byId("with-friends").addEventListener("click", action(playWithFriends));
byId("join").addEventListener("submit", action(join, byId("join-error")));
// A table with no signal leads here.
if (location.hash === "#on-one-device") {
  history.replaceState(null, "", location.pathname);
  addEventListener("pageshow", () => setTimeout(passAndPlay), { once: true });
}
fill(byId("sample"), sampleSheet());
dailyCard(byId("daily"));
drawLadder();
listSavedGames(drawLadder);
if (isStatic && isSafariTab()) byId("saved").append(keepSafeNote());
// Going back may restore this page as it was left.
addEventListener("pageshow", ({ persisted }) => {
  describeGame();
  document.querySelector("dialog")?.close();
  if (persisted) listSavedGames(drawLadder);
});
