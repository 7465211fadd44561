/** The sheet after the game, with every fleet and the replay. */

import { h } from "../lib/dom.js";
import { slot } from "./addons.js";
import { damageTable } from "./damage.js";
import { afterDrama, roundDrama } from "./drama.js";
import { endingActions, fleetGallery, replayDock } from "./ending.js";
import { createGrids } from "./grids.js";
import { roundLog } from "./log.js";
import { newsBox } from "./news.js";
import { turnStatus } from "./status.js";

/** @param {import("./state.js").RoomPage} page @returns {import("./main.js").Part} */
export function endedScreen(page) {
  const { session } = page;
  const grids = createGrids(page, (_, round) => round && page.lightRound(round));
  const [status, ending, news] = [turnStatus(session), endingActions(session), newsBox(page)];
  const [replay, scores, log] = [replayDock(page), damageTable(page), roundLog(page)];
  const gallery = grids.paired ? undefined : fleetGallery(page);
  const element = h(
    "div",
    { class: ["game-sheet finished", grids.paired && "paired"] },
    status.element,
    h("div", { class: "ending" }, ending.element),
    h("div", { class: "bulletin" }, news.element),
    h("div", { class: "grids" }, grids.element),
    replay.element,
    h("div", { class: "beside" }, gallery?.element, scores.element, slot("after"), log.element),
  );
  const drama = roundDrama(page, element);

  function draw() {
    element.classList.toggle("replaying", page.state.replayed !== null);
    for (const part of [status, ending, grids, replay, gallery, scores, log, news, drama])
      part?.draw();
    // The last round lands on the grid as the player knew it, and only then are the fleets shown.
    if (element.classList.contains("closing")) {
      grids.draw(true);
      afterDrama(grids.draw);
    }
  }

  return { element, draw };
}
