/** After the game: every fleet, the replay, the record and a rematch. */

import { readGrid } from "../game/cells.js";
import { gridLayers } from "../game/layers.js";
import { fleetTitle } from "../game/reports.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon, setProps } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { createBoard } from "../widgets/board.js";
import { saveRecord, showStandings } from "./menu.js";
import { mayStandIn } from "./presence.js";
import { isReplay } from "./room.js";
import { seatPath } from "./storage.js";
import { tableNote } from "./table-note.js";

/** @typedef {import("./state.js").RoomPage} RoomPage */

const STEP_MS = 1100;

/** @param {import("./session.js").Session} session */
export function endingActions(session) {
  const label = h("span");
  const again = button(label, rematch, { kind: "primary" });
  const back = h(
    "a",
    { class: "button primary", href: `/g/${session.view.room}` },
    _("Back to the room"),
  );
  const standings = button(_("Standings"), () => showStandings(session));
  const record = iconButton("download", _("Save the record"), () => saveRecord(session), {
    kind: "",
  });
  const note = tableNote(session);

  /** Always asked for, as the lobby that the view names may have been deleted. */
  async function rematch() {
    // Someone must be able to start it. If another stood in first, they can.
    if (mayStandIn(session.view) && !session.view.rematch)
      await session.call("POST", "/stand-in").catch(() => {});
    const { code } = await session.call("POST", "/rematch");
    go(seatPath(code, session.token ?? ""));
  }

  function draw() {
    const { rematch, member } = session.view;
    again.hidden = !member;
    fill(label, rematch ? _("Join the rematch") : _("Rematch"));
    note.draw();
  }

  const buttons = h(
    "div",
    { class: "row ending-buttons" },
    isReplay ? back : again,
    standings,
    record,
  );
  return {
    element: h("div", { class: "stack tight" }, tieReason(session.view), note.element, buttons),
    draw,
  };
}

/** @param {import("../game/types.js").View} view */
function tieReason({ winners, players }) {
  const reason = players.some(({ state }) => state === "in")
    ? _("The last ships lie on the same cells, so nobody can win.")
    : _("One salvo sank everyone who was left.");
  return winners.length > 1 && h("p", { class: "small" }, reason);
}

/** @param {RoomPage} page */
export function replayDock(page) {
  const last = page.session.view.rounds.length;
  const at = () => page.rounds.length;
  let timer = 0;

  /** @param {number} round */
  function moveTo(round) {
    clearTimeout(timer);
    timer = 0;
    page.replayTo(round);
  }

  /** @param {number} round */
  function playFrom(round) {
    timer = round < last ? setTimeout(() => playFrom(at() + 1), STEP_MS) : 0;
    page.replayTo(round);
  }

  const slider = h("input", {
    type: "range",
    max: last,
    "aria-label": _("Round"),
    oninput: () => moveTo(slider.valueAsNumber),
  });
  const play = iconButton(
    "play",
    "",
    () => (timer ? moveTo(at()) : playFrom(at() < last ? at() + 1 : 0)),
    { kind: "primary" },
  );
  const position = h("span", { class: "small", "aria-hidden": true });
  const element = h(
    "div",
    { class: "dock replay", role: "group", "aria-label": _("Replay"), hidden: !last },
    play,
    iconButton("back", _("Previous round"), () => moveTo(at() - 1)),
    h("div", { class: "grow" }, position, slider),
    iconButton("next", _("Next round"), () => moveTo(at() + 1)),
  );

  function draw() {
    const label = timer ? _("Pause the replay") : _("Play the replay");
    fill(setProps(play, { "aria-label": label, title: label }), icon(timer ? "pause" : "play"));
    fill(position, _("Replay: round {round} of {last}", { round: at(), last }));
    slider.value = String(at());
  }

  return { element, draw };
}

/** Every fleet, small. A tap puts one on the large grid. @param {RoomPage} page */
export function fleetGallery(page) {
  const { view } = page.session;
  const fleets = view.players.map(({ name, seat }) => {
    const label = fleetTitle(name, page.session.reader);
    const board = createBoard({ ...readGrid(view.rules.grid), label: "", picture: true });
    const { ships, hits } = gridLayers(view, view.rounds, name);
    board.update({ ships, hits, pegs: true, rounds: new Map(hits.map((cell) => [cell, 1])) });
    board.element.setAttribute("aria-hidden", "true");
    const onclick = () => page.change({ opponent: seat });
    const caption = h(
      "span",
      { class: "clipped" },
      view.winners.includes(name) && [icon("star"), " "],
      label,
    );
    return { seat, element: h("button", { type: "button", onclick }, board.element, caption) };
  });

  function draw() {
    for (const { seat, element } of fleets)
      setProps(element, { "aria-pressed": seat === page.opponent?.seat });
  }

  const gallery = h(
    "div",
    { class: "gallery" },
    fleets.map(({ element }) => element),
  );
  return {
    element: h("section", { class: "stack tight" }, h("h2", null, _("The fleets")), gallery),
    draw,
  };
}
