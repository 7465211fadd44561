/** After the game: the places, what to retell, what to do next, the replay and every fleet. */

import { readGrid } from "../game/cells.js";
import { factsOf, hitsMade } from "../game/facts.js";
import { gridLayers } from "../game/layers.js";
import { fleetTitle, nameFor } from "../game/reports.js";
import { inkOf } from "../game/sheet.js";
import { pauseAfter } from "../game/timing.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon, setProps } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { createBoard } from "../widgets/board.js";
import { distinctName } from "../widgets/names.js";
import { slot } from "./addons.js";
import { nextBotButton } from "./bot-lobby.js";
import { saveRecord, showStandings } from "./menu.js";
import { mayStandIn } from "./presence.js";
import { isReplay } from "./room.js";
import { seatPath } from "./storage.js";
import { tableNote } from "./table-note.js";

/** @typedef {import("./state.js").RoomPage} RoomPage */

/** @param {import("./session.js").Session} session */
export function endingActions(session) {
  const label = h("span");
  const climb = nextBotButton(session);
  const again = button(label, rematch, { kind: climb ? "" : "primary" });
  const back = h(
    "a",
    { class: "button primary", href: `/g/${session.view.room}` },
    _("Back to the room"),
  );
  const standings = button(_("Standings"), () => showStandings(session), {
    icon: "star",
    kind: "quiet small",
  });
  const record = button(_("Save the record"), () => saveRecord(session), {
    icon: "download",
    kind: "quiet small",
  });
  const picture = async () => (await import("./picture.js")).offerPicture(session);
  const share = button(pgettext("a picture of the game", "Share"), picture, { icon: "upload" });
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
    climb,
    isReplay ? back : again,
    slot("ending"),
    share,
  );
  const facts = factsOf(session.view, session.reader).map((fact) => h("li", null, fact));
  const result = h(
    "div",
    { class: "result" },
    placesList(session),
    tieReason(session.view),
    facts.length > 0 && h("ul", { class: "facts" }, facts),
  );
  const more = h("div", { class: "row ending-more" }, standings, record);
  return {
    element: h("div", { class: "stack tight" }, result, note.element, buttons, more),
    draw,
  };
}

/** The players, best first. @param {import("../game/types.js").View} view */
function ranked({ players, places, winners }) {
  const placeOf = (/** @type {string} */ name) =>
    places?.[name] ?? (winners.includes(name) ? 1 : 2);
  return players
    .map((player) => ({ ...player, place: placeOf(player.name) }))
    .sort((a, b) => a.place - b.place);
}

/** @param {import("./session.js").Session} session */
function placesList({ view, reader }) {
  const names = view.players.map(({ name }) => name);
  const items = ranked(view).map(({ name, place, finished_by }) =>
    h(
      "li",
      { class: place === 1 ? "first" : null },
      h("span", { class: "place-number" }, place),
      h("b", { "data-ink": inkOf(view, name) }, distinctName(nameFor(name, reader), names)),
      h("small", null, ngettext("{count} hit", "{count} hits", hitsMade(view.rounds, name))),
      finished_by && h("small", { class: "by-bot" }, _("finished by a bot")),
    ),
  );
  return h(
    "ol",
    { class: "places", "aria-label": pgettext("first, second, third", "Places") },
    items,
  );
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
    const pause = pauseAfter(page.session.view.rounds[round - 1]?.shots.length ?? 1) * 1000;
    timer = round < last ? setTimeout(() => playFrom(at() + 1), pause) : 0;
    page.replayTo(round, true);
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
  const fleets = ranked(view).map(({ name, seat }) => {
    // A label must hold the caption, for those who speak what they see.
    const label = name === page.session.reader ? undefined : fleetTitle(name, page.session.reader);
    const board = createBoard({ ...readGrid(view.rules.grid), label: "", picture: true });
    const { ships, hits } = gridLayers(view, view.rounds, name);
    board.update({ ships, hits, pegs: true, rounds: new Map(hits.map((cell) => [cell, 1])) });
    board.element.setAttribute("aria-hidden", "true");
    const onclick = () => page.change({ opponent: seat });
    const caption = h(
      "span",
      { class: "caption" },
      view.winners.includes(name) && icon("star"),
      distinctName(
        name === page.session.reader ? pgettext("in place of a name", "You") : name,
        view.players.map((player) => player.name),
      ),
    );
    return {
      seat,
      element: h(
        "button",
        { type: "button", "aria-label": label, onclick },
        board.element,
        caption,
      ),
    };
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
    element: h(
      "section",
      { class: "stack tight all-fleets" },
      h("h2", null, _("The fleets")),
      gallery,
    ),
    draw,
  };
}
