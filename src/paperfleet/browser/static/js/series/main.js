/** The owner's page for one series. */

import { readGrid } from "../game/cells.js";
import { button, iconButton } from "../lib/buttons.js";
import { byId, fill, h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { action, showError } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { createBoard } from "../widgets/board.js";
import { fleetShips } from "../widgets/ships.js";
import { openPlace } from "./cache-dialogs.js";
import { confirmChange } from "./changes.js";
import { openChecklist } from "./checklist.js";
import { showHealth } from "./health.js";
import { hideFromDraft, hideHere } from "./hiding.js";
import { hostingPanel } from "./hosting.js";
import { languageChanger } from "./language.js";
import { encoded, onFile } from "./requests.js";
import { offerNote, standingNote } from "./standing.js";
import { OpenSeries } from "./state.js";
import { placeTitle } from "./titles.js";

/** @typedef {[name: string, help: string, path: string]} Download */

/** @type {Download[]} */
const PRIVATE = [
  [_("Cards"), _("Cut out and laminate. Each fits a film canister."), "private/cards-PAPER.pdf"],
  [_("Packing list"), _("Which card goes in which cache."), "private/packing-list.pdf"],
  [_("Answer grid"), _("The fleet, the secret spots and every card."), "private/answer-grid.pdf"],
  [_("Map"), _("Every hide in its true place."), "private/map.pdf"],
  [
    _("Note for the reviewer"),
    _("Paste it into each mystery's reviewer note."),
    "private/reviewer-note.txt",
  ],
  [_("Secret spots as GPX"), _("For your own GPS."), "private/secrets.gpx"],
  ["series.json", _("The whole series, to keep safe."), "private/series.json"],
];
/** @type {Download[]} */
const PUBLIC = [
  [_("All listings as text"), _("One file for each cache. Hits and misses read alike."), "public/"],
  [_("Caches as GPX"), _("For Garmin devices and c:geo."), "public/caches.gpx"],
  [_("Tracking sheet"), _("The hunter's grid, to print."), "public/tracking-sheet-PAPER.pdf"],
];

/** @param {OpenSeries} series @param {Download} file */
function fileItem(series, [name, help, path]) {
  const zip = path.endsWith("/") ? "listings.zip" : undefined;
  const save = () => series.download(path.replace("PAPER", series.paper), zip);
  return h(
    "li",
    { class: "series-item" },
    h("div", { class: "grow" }, h("b", null, name), h("small", null, help)),
    iconButton("download", _("Download: {name}", { name }), save, { kind: "" }),
  );
}

/** @param {OpenSeries} series @param {string} target */
function mysteryItem(series, target) {
  const { position, label, one_short: oneShort } = series.described.places[target] ?? {};
  const open = button(pgettext("verb", "Open"), () => openPlace(series, target), {
    kind: "small",
    "aria-label": _("Open the {ship}", { ship: placeTitle(target) }),
    "data-key": target,
  });
  return h(
    "li",
    null,
    h("div", { class: "row spread" }, h("b", null, capitalised(placeTitle(target))), open),
    label && h("p", { class: "small" }, label),
    h("p", { class: "mono" }, position),
    h("p", { class: "small muted" }, oneShort),
  );
}

/** @param {OpenSeries} series @param {import("../widgets/board.js").Board} board */
function draw(series, board) {
  const { title, places, mysteries, fleet, warnings, caution, progress, changes } =
    series.described;
  const cards = Object.values(places).filter((place) => place.card).length;
  const retired = Object.keys(places).filter((cell) => places[cell]?.retired);
  document.title = `${title} · paperfleet`;
  byId("name").textContent = title;
  byId("summary").textContent =
    ngettext(
      "{caches} caches and {count} card with coordinates.",
      "{caches} caches and {count} cards with coordinates.",
      cards,
      { caches: Object.keys(places).length },
    ) +
    " " +
    _("The cards have been solved, and lead to every secret spot.");
  byId("trouble").textContent = series.notice;
  byId("caution").textContent = caution;
  fill(
    byId("warnings"),
    h("h2", null, _("Look at this before you hide anything")),
    h(
      "ul",
      null,
      warnings.map((text) => h("li", null, text)),
    ),
  ).hidden = !warnings.length;
  board.update({
    ships: fleetShips(fleet),
    lit: retired,
    notes: new Map(retired.map((cell) => [cell, _("retired")])),
  });
  byId("retired").textContent = retired.length
    ? _("Retired, and highlighted: {cells}.", { cells: retired.join(", ") })
    : "";
  fill(
    byId("mysteries"),
    mysteries.map((target) => mysteryItem(series, target)),
  );
  fill(byId("standing"), standingNote(series), offerNote(series));
  byId("keep-safe").hidden = Boolean(series.online);
  byId("progress").textContent = progress;
  byId("history").hidden = !changes.length;
  fill(
    byId("changes"),
    changes.map((text) => h("li", null, text)),
  );
  if (!isStatic) fill(byId("hosting"), hostingPanel(series)).hidden = series.isCopy;
}

/** @param {OpenSeries} series */
function start(series) {
  const board = createBoard({
    ...readGrid(series.described.grid),
    label: _("The fleet"),
    onPick: (cell) => openPlace(series, cell),
  });
  const paper = byId("paper", HTMLSelectElement);
  paper.value = series.paper;
  paper.addEventListener("change", () => {
    series.paper = paper.value;
  });
  const saveAll = () => series.download("", `${series.described.title}.zip`);
  byId("everything").addEventListener("click", action(saveAll));
  fill(
    byId("private-files"),
    PRIVATE.map((file) => fileItem(series, file)),
  );
  fill(
    byId("public-files"),
    PUBLIC.map((file) => fileItem(series, file)),
  );
  onFile(byId("logs", HTMLInputElement), byId("logs-error"), (file) => showHealth(series, file));
  onFile(byId("listed", HTMLInputElement), byId("listed-error"), async (file) => {
    confirmChange(
      series,
      _("Update the series?"),
      await series.use("refresh", { file: await encoded(file) }),
    );
  });
  byId("checklist").addEventListener("click", () => openChecklist(series));
  byId("hide-here").addEventListener(
    "click",
    action(() => hideHere(series)),
  );
  for (const event of ["storage", "visibilitychange"]) {
    addEventListener(event, () => document.hidden || series.tryCatchUp());
  }
  byId("keep-safe").append(keepSafeNote());
  byId("board").append(board.element);
  byId("series").hidden = false;
  const language = languageChanger(series);
  byId("language").append(language.list);
  series.onChange = () => {
    draw(series, board);
    language.update();
  };
  series.onChange();
  hideFromDraft(series).catch(showError);
}

// The skip link changes the fragment too, and that is no other series.
addEventListener("hashchange", ({ oldURL }) => {
  if (location.hash === "#main") history.replaceState(null, "", oldURL);
  else location.reload();
});
try {
  start(await OpenSeries.open(location.hash.slice(1)));
} catch (error) {
  fill(byId("summary"));
  showError(error, byId("trouble"));
}
