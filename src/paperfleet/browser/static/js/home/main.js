/** The home page: starting a game, joining one, and going back to one. */

import { GAMES } from "../game/descriptions.js";
import { ApiError, api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, fill } from "../lib/dom.js";
import { go, isStatic } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { isSafariTab, keepSafeNote } from "../lib/keep-safe.js";
import { action } from "../lib/notify.js";
import { startSharing } from "../rooms/sharing.js";
import { preferences, seatPath } from "../rooms/storage.js";
import { sampleSheet } from "./pictures.js";
import { readRoomCode } from "./room-code.js";
import { listSavedGames } from "./saved.js";

const NAMELESS = pgettext("a player who gave no name", "Skipper");
/** Seconds before a bot fires, so that people can follow. */
const BOT_PAUSE = 1.2;

function chosenGame() {
  const base = byId("games").querySelector(":checked")?.getAttribute("value");
  return /** @type {keyof typeof GAMES} */ (base ?? "paper");
}

/** @param {string} name @param {string[]} bots @param {boolean} [isShared] by pass and play */
async function create(name, bots, isShared = false) {
  const body = { rules: chosenGame(), name, bots, bot_pause: BOT_PAUSE };
  const { code, token } = isStatic
    ? await (await import("../site/openings.js")).openGame(body)
    : await api("/api/games", { body });
  if (isShared) startSharing(token);
  go(seatPath(code, token));
}

/** @param {boolean} isShared */
async function askForName(isShared) {
  const { nameForm } = await import("../rooms/joining.js");
  openDialog(
    GAMES[chosenGame()].title,
    nameForm(_("Set up the game"), (name) => create(name.trim(), [], isShared)),
  );
}

async function join() {
  const room = readRoomCode(byId("code", HTMLInputElement).value);
  if (!room) {
    throw new ApiError(
      "unreadable",
      _("A room code has 6 letters and digits. Ask the host for it."),
      400,
    );
  }
  await api(`/api/games/${room.code}/room`);
  go(`/g/${room.code}${room.fragment}`);
}

const describeGame = () => fill(byId("about"), GAMES[chosenGame()].about);

byId("games").addEventListener("change", describeGame);
byId("with-bot").addEventListener(
  "click",
  action(() => create(preferences.get().name || NAMELESS, ["cadet"])),
);
byId("on-one-device").addEventListener(
  "click",
  action(() => askForName(true)),
);
if (!isStatic) {
  byId("with-friends").addEventListener(
    "click",
    action(() => askForName(false)),
  );
  byId("join").addEventListener("submit", action(join, byId("join-error")));
}
fill(byId("sample"), sampleSheet());
listSavedGames();
if (isStatic && isSafariTab()) byId("saved").append(keepSafeNote());
// Going back may restore this page as it was left.
addEventListener("pageshow", ({ persisted }) => {
  describeGame();
  document.querySelector("dialog")?.close();
  if (persisted) listSavedGames();
});
