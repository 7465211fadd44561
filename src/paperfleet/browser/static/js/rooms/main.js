/** The game page: find this tab's seat, then show the screen that the game is at. */

import { ApiError } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { isOneDevice, pagePath, tableKey } from "../lib/edition.js";
import { readFragment, writeFragment } from "../lib/game-links.js";
import { _ } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { isGuest } from "../peers/storage.js";
import { clearSlots, loadAddons } from "./addons.js";
import { alertToChanges, muteButton, voiceButton } from "./alerts.js";
import { stayConnected } from "./connection.js";
import { menuButton } from "./menu.js";
import { findGame, followRoom, isReplay, leadOn } from "./room.js";
import { createSession } from "./session.js";
import { isShared, sharedTokens } from "./sharing.js";
import { createPage } from "./state.js";
import { forgetJoinedTable, liveSeatsIn, loseSeat, rememberSeat, savedSeatsIn } from "./storage.js";

/** @typedef {{element: HTMLElement, draw: () => void}} Part */
/** @typedef {import("../game/types.js").View} View */
/** @typedef {import("./session.js").Session} Session */

const RETRY_MS = 3000;
const CLOCK_MS = 60_000;
const main = byId("main");
const offline = byId("offline");
const watching = isReplay || new URLSearchParams(location.search).has("watch");
/** The address changes when it leads on to the room's present game. */
const codeInAddress = () => pagePath().split("/")[2] ?? "";

/** @type {Session | undefined} */
let current;
/** Whether the page shows a link that leads nowhere. */
let hasEnded = false;

/**
 * A seat belongs to a tab, so two players can share a browser. Its token moves from the address,
 * which people copy to invite others, into this tab's history entry, which outlives a reload.
 * @returns {string | null}
 */
function takeToken() {
  const token = readFragment(location.hash).token ?? history.state?.token ?? localToken();
  const invitation = writeFragment({ table: tableKey });
  history.replaceState({ token }, "", location.pathname + location.search + invitation);
  return watching ? null : token;
}

/** On one device there is nobody to invite, so a game's address is enough to open its seat. */
function localToken() {
  const code = codeInAddress();
  const [seat] = isOneDevice ? savedSeatsIn({ code, room: code }) : [];
  return seat?.token ?? null;
}

/** @param {string | null} token @returns {Promise<void>} */
async function open(token) {
  const [code, tokens] = [codeInAddress(), sharedTokens(token)];
  hasEnded = false;
  try {
    const found = tokens.length
      ? await (await load(import("./pass-and-play.js"))).findSharedGame(code, tokens)
      : { ...(await findGame(code, token)), sharers: [], covered: false };
    showOffline("");
    if (found.token) rememberSeat(found.view, found.token);
    /** @type {import("./session.js").Tab} */
    const tab = {
      home: { token: found.token, covered: found.covered },
      sharers: found.sharers,
      begin: (viewpoint, view) => run(createSession(view, viewpoint, tab)),
      reopen() {
        clear();
        return open(found.token);
      },
    };
    tab.begin(tab.home, found.view);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 401 || error.status === 404) return end(error, token);
    showOffline(error.message, error.code);
    setTimeout(open, RETRY_MS, token);
  }
}

/** End the session, and leave nothing of it on the screen. */
function clear() {
  if (!current) return;
  current.end();
  closeDialogs();
  clearSlots();
  for (const id of ["main", "controls", "announcements"]) fill(byId(id));
  for (const toast of document.querySelectorAll(".toast")) toast.remove();
}

/** @param {Session} session */
function run(session) {
  let replacing = Boolean(current);
  clear();
  current = session;
  const page = createPage(session);
  const stageChanged = changeDetector();
  let stages = 0;
  /** @type {Part | undefined} */
  let screen;

  async function draw() {
    const { status, you, member, players } = session.view;
    const role = status === "lobby" && [member?.host, member?.stand_in, Boolean(you)];
    document.documentElement.style.setProperty("--players", String(players.length));
    if (!stageChanged(status, role)) return screen?.draw();
    const stage = ++stages;
    screen = undefined;
    const build = await screenFor(session);
    if (stage !== stages || session.signal.aborted) return;
    screen = build(page);
    show(screen.element, replacing);
    screen.draw();
    replacing = true;
  }

  alertToChanges(session);
  session.listen((view, before) => {
    // Whose view a shared device shows depends on the stage.
    if (view.status !== before.status && isShared(session.viewpoint)) return session.reopen();
    if (session.token && !session.sharers.length) rememberSeat(session.received, session.token);
    return draw();
  });
  // Lateness comes with time, and no event tells of it.
  const clock = setInterval(() => session.view.due_at && draw(), CLOCK_MS);
  session.signal.addEventListener("abort", () => clearInterval(clock));
  page.onChange(draw);
  draw();
  // These would act for the host, who is only holding the phone.
  if (!session.viewpoint.callingFor) {
    fill(
      byId("controls"),
      !session.viewpoint.token && voiceButton(),
      muteButton(),
      menuButton(page),
    );
    loadAddons(session, page);
  }
  followRoom(session);
  stayConnected(session, {
    onReach: (reachable) => showOffline(reachable ? "" : _("Can’t reach the game. Trying again…")),
    onEnd: (error) => (session.sharers.length ? session.reopen() : end(error, session.token)),
  });
}

/**
 * Each stage's code is loaded when it is reached, which keeps the page light.
 * @param {Session} session
 * @returns {Promise<(page: import("./state.js").RoomPage) => Part>}
 */
async function screenFor(session) {
  const { status, member } = session.view;
  const isSeated = Boolean(session.viewpoint.token);
  const hasSeats = liveSeatsIn(session.view).length > 0;
  const isJoining = !isSeated && !watching && (status === "lobby" || hasSeats);
  document.documentElement.classList.toggle("television", !isSeated && !isJoining);
  if (isJoining) {
    const { joinScreen } = await load(import("./joining.js"));
    return () => joinScreen(session);
  }
  if (status === "lobby") {
    const { lobbyScreen, waitingScreen } = await load(import("./lobby.js"));
    return () => (member ? lobbyScreen(session) : waitingScreen(session));
  }
  if (status === "finished") return (await load(import("./sheet-ended.js"))).endedScreen;
  const { playScreen } = await load(import("./play.js"));
  const shared = session.sharers.length ? await import("./pass-and-play.js") : undefined;
  return (page) => playScreen(page, shared);
}

/**
 * A browser never asks again for a module that it failed to get, so only a reload can help.
 * @template Module
 * @param {Promise<Module>} loading
 */
function load(loading) {
  return loading.catch((error) => {
    const again = h(
      "button",
      { class: "button", onclick: () => location.reload() },
      _("Try again"),
    );
    const words = h(
      "p",
      { role: "alert" },
      _("Part of the page didn’t load. Check the connection."),
    );
    show(h("section", { class: "card stack joining" }, words, again), true);
    throw error;
  });
}

/** @param {HTMLElement} element @param {boolean} replacing */
function show(element, replacing) {
  fill(main, element);
  if (!replacing) return;
  closeDialogs();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} text */
function showOffline(text, code = "offline") {
  if (text && isGuest && code === "offline") return; // `peers/notices.js` knows more
  if (offline.textContent !== text) fill(offline, text && h("p", { class: "toast" }, text));
}

/** @param {ApiError} error @param {string | null} token */
async function end(error, token) {
  const code = codeInAddress();
  if (error.code === "unknown_room") forgetJoinedTable();
  else if (error.status === 404 && (await leadOn(code))) return;
  if (error.status === 401) {
    loseSeat(code.toUpperCase(), token);
    history.replaceState(null, "");
  }
  hasEnded = true;
  clear();
  showOffline("");
  const { brokenLinkScreen } = await load(import("./joining.js"));
  show(brokenLinkScreen(error), true);
}

// A seat's link, pasted over this game's address, changes only the fragment.
addEventListener("hashchange", () => {
  const { table, token } = readFragment(location.hash);
  if (!(token && table && table === tableKey)) return location.reload();
  // After a reload, the phones would have to find each other again.
  clear();
  return open(takeToken());
});
if (tableKey)
  import("../peers/notices.js").then(({ showTroubles }) =>
    showTroubles(() => ({ token: current?.token ?? null, hasEnded })),
  );
open(takeToken());
