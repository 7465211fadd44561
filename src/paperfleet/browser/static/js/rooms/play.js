/** The sheet during play. It fills the screen, and only what is beside the grid scrolls. */

import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { slot } from "./addons.js";
import { damageTable } from "./damage.js";
import { afterDrama, roundDrama } from "./drama.js";
import { createGrids } from "./grids.js";
import { roundLog } from "./log.js";
import { newsBox } from "./news.js";
import { pencilTools } from "./pencil.js";
import { salvoDock } from "./salvo.js";
import { sheetDock } from "./sheet-dock.js";
import { turnStatus } from "./status.js";
import { tellOfSinkings } from "./sunk.js";
import { tableNote } from "./table-note.js";
import { tipNote } from "./tips.js";

/** @typedef {import("./main.js").Part} Part */

const LATECOMER = _(
  "This game has started. If a seat in it is yours, ask the host for a new link.",
);

/**
 * @param {import("./state.js").RoomPage} page
 * @param {typeof import("./pass-and-play.js")} [shared] if people share this device
 * @returns {Part}
 */
export function playScreen(page, shared) {
  const { session } = page;
  const { token, covered, callingFor } = session.viewpoint;
  const isPlayer = Boolean(session.me) && !callingFor;
  const isLatecomer = !token && !new URLSearchParams(location.search).has("watch");
  const salvo = session.me && salvoDock(page);
  const pencil = isPlayer ? pencilTools(page) : undefined;
  const grids = createGrids(page, (cell, round, isTarget) => {
    if (isTarget && page.state.pencilling) pencil?.tap(cell);
    else if (round) page.lightRound(round);
    else if (isTarget) salvo?.pick(cell);
  });
  const dock = sheetDock(session, {
    salvo,
    pencil: pencil?.toggle,
    cover: covered ? shared?.coverDock(session) : undefined,
  });
  if (isPlayer && shared) byId("controls").prepend(shared.hideButton(session));
  const [status, news] = [turnStatus(session), newsBox(page)];
  const [scores, log] = [damageTable(page), roundLog(page)];
  const note = tableNote(session);
  const tip = isPlayer ? tipNote(page) : undefined;

  const classes = [grids.paired && "paired", grids.own && "two-grids", covered && "covered"];
  const element = h(
    "div",
    { class: ["game-sheet playing", ...classes] },
    status.element,
    h("div", { class: "bulletin" }, news.element, pencil?.element, isPlayer && slot("hint")),
    h("div", { class: "grids" }, grids.element),
    dock.element,
    h(
      "div",
      { class: "notes" },
      note.element,
      tip?.element,
      isLatecomer && h("p", { class: "note tip" }, LATECOMER),
    ),
    h(
      "div",
      { class: "beside" },
      isPlayer && slot("panel"),
      grids.own ? h("div", { class: "fleets" }, grids.own, scores.element) : scores.element,
      log.element,
    ),
  );

  const drama = roundDrama(page, element);

  function tellIfSunk() {
    if (element.isConnected && !session.signal.aborted) tellOfSinkings(session);
  }

  function draw() {
    news.element.hidden = page.state.pencilling;
    for (const part of [status, pencil, grids, dock, note, tip, scores, log, news, drama])
      part?.draw();
    afterDrama(tellIfSunk);
  }

  return { element, draw };
}
