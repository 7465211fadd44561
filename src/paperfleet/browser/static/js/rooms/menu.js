/** The game's menu: everything that isn't playing. What an item opens is loaded when it is tapped. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { isOneDevice, isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { openLanguages } from "../lib/language-choice.js";
import { openReadingSettings } from "../lib/reading.js";
import { download } from "../lib/share.js";
import { isolated } from "../lib/words.js";
import { isGuest } from "../peers/storage.js";
import { slot } from "./addons.js";
import { mayStandIn } from "./presence.js";
import { nudging } from "./table-note.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./seat-options.js").Choice} Choice */

const dialogs = () => import("./menu-dialogs.js");
const leaving = () => import("./leaving.js");
const talk = () => import("./talk.js");

/** @param {import("./state.js").RoomPage} page */
export function menuButton(page) {
  const items = (/** @type {Choice[]} */ choices, /** @type {string} */ kind) =>
    choices
      .filter(([offered]) => offered)
      .map(([, label, icon, work]) => button(label, work, { icon, kind }));

  function open() {
    const menu = h(
      "div",
      { class: "menu" },
      items(usualChoices(page), "quiet"),
      slot("menu"),
      items(finalChoices(page.session), "quiet red"),
    );
    const dialog = openDialog(
      isStatic ? _("Menu") : _("Room {code}", { code: page.session.view.room }),
      menu,
    );
    // In the capture phase, so that the menu is gone before an item opens its own dialog.
    const close = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.closest(".button") && dialog.close();
    menu.addEventListener("click", close, { capture: true });
  }

  return button(_("Menu"), open, { icon: "menu", kind: "quiet" });
}

/** @param {import("./state.js").RoomPage} page @returns {Choice[]} */
function usualChoices(page) {
  const { session } = page;
  const { status, member, options, turn, rematch } = session.view;
  const [started, hasTalk] = [status !== "lobby", options.remarks && !isOneDevice];
  const nudge = nudging(session);
  return [
    [true, _("How to play"), "help", async () => (await dialogs()).showRules(page)],
    [nudge, _("Nudge {player}", { player: isolated(turn ?? "") }), "clock", () => nudge?.()],
    [
      mayStandIn(session.view) && !rematch,
      _("Stand in for the host"),
      "people",
      () => session.call("POST", "/stand-in"),
    ],
    [
      started && !rematch && (member?.host || (member && !isOneDevice)),
      member?.host ? (isStatic ? _("Seats and hints") : _("Seats, hints and pace")) : _("Seats"),
      "people",
      async () => (await dialogs()).showSeats(session),
    ],
    [hasTalk && member, _("Table talk"), "say", async () => (await talk()).openTalk(session)],
    [
      hasTalk && !member,
      _("Mute remarks"),
      "muted",
      async () => (await talk()).openMuting(session),
    ],
    [
      started,
      _("Ask about the sheet"),
      "keyboard",
      async () => (await import("./questions.js")).openQuestions(page),
    ],
    [true, _("Language"), "globe", openLanguages],
    [true, _("Large print and speech"), "sound", openReadingSettings],
    [true, _("Standings"), "star", () => showStandings(session)],
    [
      !isOneDevice,
      _("Show on a TV"),
      "screen",
      async () => (await dialogs()).showWatchLink(session),
    ],
    [
      member && !isOneDevice,
      _("Move to another device"),
      "link",
      async () => (await dialogs()).showOwnLink(session),
    ],
    [
      started,
      status === "playing" ? _("Save the notes so far") : _("Save the record"),
      "download",
      () => saveRecord(session),
    ],
  ];
}

/** @param {Session} session @returns {Choice[]} */
function finalChoices(session) {
  const { status, member, players, sitting_out, rematch } = session.view;
  const people = [...players.filter(({ bot }) => !bot), ...sitting_out].filter(
    (p) => !p.pencil && !("needs_link" in p && p.needs_link),
  );
  // The phone that keeps the table can't leave it.
  const mayLeave =
    member && (!isStatic || isGuest) && !rematch && (!member.host || people.length > 1);
  const isIn = status === "playing" && session.me?.state === "in";
  return [
    [isIn, _("Resign"), "flag", async () => (await leaving()).resign(session)],
    [mayLeave, _("Leave the game"), "back", async () => (await leaving()).leave(session)],
    [
      member?.host && !(session.view.former_host && status === "finished"),
      _("Delete the game"),
      "trash",
      async () => (await leaving()).deleteGame(session),
    ],
  ];
}

/** @param {Session} session */
export const showStandings = async (session) =>
  (await import("./standings.js")).openStandings(session);

/** @param {Session} session */
export const saveRecord = ({ code, path, token }) =>
  download(`paperfleet-${code}.txt`, `${path}/record`, { token });
