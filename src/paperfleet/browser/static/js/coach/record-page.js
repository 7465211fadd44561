/** The page that opens any record, for its replay and its review. */

import { api, startEngine } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, showError } from "../lib/notify.js";
import { damageTable } from "../rooms/damage.js";
import { fleetGallery, replayDock } from "../rooms/ending.js";
import { createGrids } from "../rooms/grids.js";
import { roundLog } from "../rooms/log.js";
import { newsBox } from "../rooms/news.js";
import { createSession } from "../rooms/session.js";
import { createPage } from "../rooms/state.js";
import { showReview } from "./review.js";

/** @typedef {import("../game/types.js").View} View */

const [form, replay, error] = [byId("opening"), byId("replay"), byId("error")];
const [text, file] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
// What a room's view has and a record hasn't. A record is drawn as over, wherever it stops.
const NO_ROOM = { code: "", status: "finished", turn: null, notices: [], remarks: [], options: {} };

/** In the tab's history, it outlasts a reload or a change of language. @param {ArrayBuffer | string | null} record */
const keep = (record) => history.replaceState({ ...history.state, record }, "");

/** @param {ArrayBuffer | string} record */
async function open(record) {
  const ask = (/** @type {string} */ path) =>
    api(`/ui/records${path}`, { body: new Blob([record]), timeout: 70_000 });
  const { view, outcome } = await ask("/replay");
  keep(record);
  const home = { token: null };
  const tab = { home, sharers: [], begin() {}, async reopen() {} };
  const session = createSession({ ...view, ...NO_ROOM }, home, tab);
  const page = createPage(session);
  const review = h("section", { class: "review stack tight" });

  /** @param {number} round */
  function showRound(round) {
    page.replayTo(round);
    replay.querySelector(".grids")?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    session.end();
    keep(null);
    fill(replay);
    form.hidden = false;
    text.focus();
  }

  const reviewIt = () => showReview({ view: session.view, ask, showRound }, review);
  const reviewButton = button(_("Review the game"), reviewIt, { icon: "target" });
  fill(review, h("h2", { tabindex: -1 }, _("Review")), reviewButton);
  review.hidden = !view.rounds.length;
  form.hidden = true;
  showSheet(page, outcome, button(_("Open another"), close, { kind: "small" }), review);
}

/**
 * @param {import("../rooms/state.js").RoomPage} page
 * @param {string} outcome
 * @param {HTMLElement} closer
 * @param {HTMLElement} review
 */
function showSheet(page, outcome, closer, review) {
  const grids = createGrids(page, (_cell, round) => round && page.lightRound(round));
  const [news, dock] = [newsBox(page), replayDock(page)];
  const [scores, log] = [damageTable(page), roundLog(page)];
  const { fleets, players } = page.session.view;
  const hasAllFleets = Object.keys(fleets ?? {}).length === players.length;
  const gallery = hasAllFleets && !grids.paired ? fleetGallery(page) : undefined;
  const heading = h("h1", { tabindex: -1 }, outcome);
  const sheet = h(
    "div",
    { class: ["game-sheet finished", grids.paired && "paired"] },
    h("div", { class: "status" }, heading),
    h("div", { class: "ending" }, closer),
    h("div", { class: "bulletin" }, news.element),
    h("div", { class: "grids" }, grids.element),
    dock.element,
    h("div", { class: "beside" }, gallery?.element, scores.element, review, log.element),
  );

  function draw() {
    sheet.classList.toggle("replaying", page.state.replayed !== null);
    for (const part of [grids, dock, gallery, scores, log, news]) part?.draw();
  }

  fill(replay, sheet);
  page.onChange(draw);
  draw();
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
}

/** The file is read at once, as a bot's author may write the next game over it. */
async function openFile() {
  const [chosen] = file.files ?? [];
  const content = await chosen?.arrayBuffer();
  file.value = "";
  if (content) await open(content);
}

form.addEventListener(
  "submit",
  action(() => open(text.value), error),
);
file.addEventListener("change", action(openFile, error));
byId("choose").addEventListener("click", () => file.click());
startEngine();
if (history.state?.record) open(history.state.record).catch((fault) => showError(fault, error));
