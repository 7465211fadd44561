/** Before the start: inviting, placing and choosing the rules. */

import { GAMES } from "../game/descriptions.js";
import { loneBot } from "../game/results.js";
import { button } from "../lib/buttons.js";
import { fill, h, setProps } from "../lib/dom.js";
import { isOneDevice, isStatic } from "../lib/edition.js";
import { _, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { isolated, labelled, listing } from "../lib/words.js";
import { slot } from "./addons.js";
import { botLobby } from "./bot-lobby.js";
import { fleetEditor } from "./fleet-editor.js";
import { invitation } from "./invite.js";
import { remarksSince } from "./remarks.js";
import { forecast, roster } from "./roster.js";
import { rulesInBrief } from "./rules-summary.js";
import { seatList } from "./seating.js";
import { crowdNote } from "./second-table.js";
import { ruleSettings, tableSettings } from "./settings.js";
import { sharedFleets } from "./shared-lobby.js";
import { isShared } from "./sharing.js";
import { tableNote } from "./table-note.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./main.js").Part} Part */

const REMARKS_SHOWN = 5;
const settingsTitle = isOneDevice
  ? _("Hints")
  : isStatic
    ? _("Hints and talk")
    : _("Hints, talk and pace");

/** @param {string} title @param {...import("../lib/dom.js").Child} content */
const card = (title, ...content) =>
  h("section", { class: "card stack" }, h("h2", null, title), ...content);

/** For a player, or someone who sits this game out. @param {Session} session @returns {Part} */
export function lobbyScreen(session) {
  const { member, you, players, room } = session.view;
  const host = member?.host;
  const shared = isShared(session) ? sharedFleets(session) : null;
  const fleet = you && !shared ? fleetEditor(session, () => dock.draw()) : null;
  const dock = readyDock(session, fleet, () => duel);
  const [here, turns, note] = [roster(session), forecast(session), tableNote(session)];
  const [seats, talk, crowd] = [seatList(session), talkCard(session), crowdNote(session)];
  const standings = standingsCard(session);
  const settings = host ? [ruleSettings(session), tableSettings(session)] : [];
  const [heading, brief] = [h("h1"), h("div", { class: "stack tight" })];
  const invite =
    !isOneDevice && card(_("Invite the others"), invitation(room), host && slot("invite"));
  // A host alone has people to call first; everyone else has ships to place.
  const invitesFirst = players.length === 1 && !shared;
  if (invite) invite.classList.toggle("first", invitesFirst);
  const cards = [
    h(
      "div",
      { class: "arrivals" },
      here.element,
      note.element,
      turns.element,
      slot("lobby"),
      crowd.element,
    ),
    invitesFirst && invite,
    card(_("Players"), seats.element),
    !invitesFirst && invite,
    standings.element,
    talk.element,
    card(_("Rules"), settings[0]?.element, brief),
    host && card(settingsTitle, settings[1]?.element, slot("host")),
  ];
  const isAlone = host && !shared && !session.view.sitting_out.length;
  const duel = isAlone && loneBot(session.view) ? botLobby(session, cards) : null;

  function draw() {
    const { rules } = session.view;
    fill(heading, GAMES[rules.base].title);
    fill(brief, rulesInBrief(session.view));
    for (const part of [
      shared,
      fleet,
      duel,
      dock,
      here,
      turns,
      note,
      crowd,
      seats,
      talk,
      standings,
      ...settings,
    ])
      part?.draw();
  }

  const element = h(
    "div",
    { class: "lobby" },
    heading,
    h(
      "div",
      { class: "sheet" },
      shared?.element,
      fleet &&
        h("section", { class: "stack tight" }, h("h2", null, _("Hide your ships")), fleet.element),
      !you && sittingOutCard(session),
      dock.element,
    ),
    h("div", { class: "side" }, duel?.element ?? cards),
  );
  return { element, draw };
}

/** @param {Session} session */
function sittingOutCard(session) {
  const sitIn = () => session.call("POST", `/seats/${session.view.member?.seat}/sit-in`);
  return card(
    _("You’re sitting this game out"),
    h("p", null, _("You keep your place in the room, and can watch.")),
    h("div", null, button(_("Play after all"), sitIn)),
  );
}

/** Hidden until the room may have a result. @param {Session} session @returns {Part} */
function standingsCard(session) {
  const element = card(_("Standings"));
  let isAsked = false;

  function draw() {
    const { code, room, results_version } = session.view;
    element.hidden = code === room && !results_version;
    if (element.hidden || isAsked) return;
    isAsked = true;
    import("./standings.js").then(({ standingsInBrief }) =>
      element.append(standingsInBrief(session)),
    );
  }

  return { element, draw };
}

/** It appears with the first remark. Until then, the menu has Table talk. @param {Session} session @returns {Part} */
function talkCard(session) {
  const element = card(_("Table talk"));
  /** @type {Promise<Part> | undefined} */
  let loading;
  // The card may be far below the grid.
  session.listen((view, before) => {
    if (!element.isConnected) return;
    for (const { player, text } of remarksSince(view, before.remarks_made ?? 0))
      if (player !== view.member?.name) toast(labelled(isolated(player), text));
  });

  async function load() {
    const { openTalk, recentRemarks } = await import("./talk.js");
    const recent = recentRemarks(session, REMARKS_SHOWN);
    const reply = button(_("Say something"), () => openTalk(session), { kind: "small" });
    element.append(recent.element, session.view.member ? h("div", null, reply) : "");
    return recent;
  }

  function draw() {
    element.hidden = !session.view.remarks.length;
    if (!element.hidden) loading ??= load();
    loading?.then((recent) => recent.draw());
  }

  return { element, draw };
}

/** @param {Session} session @param {ReturnType<typeof fleetEditor> | null} fleet @param {() => ReturnType<typeof botLobby> | null} duel */
function readyDock(session, fleet, duel) {
  const { member } = session.view;
  const starts = Boolean(member?.host || member?.stand_in);
  const words = h("p", { class: "grow small", role: "status" });
  const go = button(starts ? _("Start") : _("Ready"), confirm, { kind: "primary large" });

  /** What stands in the way of the button. */
  function obstacle() {
    if (fleet?.state() === "clashing") return _("Move your ships apart first.");
    if (!starts || duel()?.isChanging()) return null;
    if (session.view.players.length < 2)
      return fleet && !isOneDevice
        ? _("Invite someone, or add a bot.")
        : _("Add a player or a bot.");
    return stillPlacing();
  }

  function stillPlacing() {
    const { players, you } = session.view;
    const placing = players.filter(({ placed, seat }) => !placed && !(fleet && seat === you?.seat));
    if (placing.length > 2)
      return ngettext(
        "Waiting for {count} player to place their ships.",
        "Waiting for {count} players to place their ships.",
        placing.length,
      );
    return placing.length
      ? _("Waiting for {players}.", { players: listing(placing.map(({ name }) => isolated(name))) })
      : null;
  }

  async function confirm() {
    await duel()?.settled();
    const reason = obstacle();
    if (reason) return toast(reason);
    if (starts && !(await addonsAgree())) return;
    await fleet?.save();
    if (starts) await session.call("POST", "/start");
  }

  function sentence() {
    const { players, sitting_out, stand_in } = session.view;
    const host = [...players, ...sitting_out].find((person) => person.host);
    const player = isolated(stand_in ?? host?.name ?? "");
    if (!fleet && starts) return _("Everyone is ready.");
    if (!fleet) return stillPlacing() ?? _("Waiting for {player} to start.", { player });
    const state = fleet.state();
    if (starts || state === "unsent") return _("Happy with your ships?");
    if (state === "failed") return _("These ships aren’t saved yet. Trying again…");
    return state === "saved"
      ? _("You’re ready. Waiting for {player} to start.", { player })
      : _("Saving…");
  }

  function draw() {
    const [state, text] = [fleet?.state(), obstacle() ?? sentence()];
    if (words.textContent !== text) fill(words, text);
    words.classList.toggle("error", state === "failed" && !starts);
    const isDone = !starts && (!fleet || state === "saved" || state === "saving");
    setProps(go, { hidden: isDone, "aria-disabled": Boolean(obstacle()) });
  }

  return { element: h("div", { class: "dock" }, words, go), draw };
}

/** An add-on may have a question for whoever starts the game. */
async function addonsAgree() {
  /** @type {(() => Promise<boolean>)[]} */
  const checks = [];
  document.dispatchEvent(new CustomEvent("before-start", { detail: { checks } }));
  for (const check of checks) if (!(await check())) return false;
  return true;
}

/** The lobby as a spectator sees it: a sign that tells a room how to join. @param {Session} session @returns {Part} */
export function waitingScreen(session) {
  const [heading, brief] = [h("h1"), h("div", { class: "stack tight" })];
  const [seats, turns, talk] = [seatList(session), forecast(session), talkCard(session)];
  const [standings, crowd] = [standingsCard(session), crowdNote(session)];
  const rules = card(_("Rules"), brief);
  const columns = h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack" },
      card(_("Join in"), invitation(session.view.room)),
      standings.element,
      rules,
    ),
    h(
      "div",
      { class: "stack" },
      card(_("Players"), seats.element, turns.element, crowd.element),
      talk.element,
    ),
  );

  function draw() {
    fill(heading, GAMES[session.view.rules.base].title);
    fill(brief, rulesInBrief(session.view));
    for (const part of [seats, turns, talk, crowd, standings]) part.draw();
    rules.hidden = !standings.element.hidden;
  }

  return { element: h("div", { class: "stack waiting" }, heading, columns), draw };
}
