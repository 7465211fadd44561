/** The steps that build a series. */

import { cellName, readGrid } from "../game/cells.js";
import { byId, fill, h, icon, setProps } from "../lib/dom.js";
import { _, ngettext, pgettext, richText } from "../lib/i18n.js";
import { action, showError } from "../lib/notify.js";
import { saveFile } from "../lib/share.js";
import { capitalised, number } from "../lib/words.js";
import { languageList } from "../widgets/paper.js";
import { createPlacer } from "../widgets/placer.js";
import { draftFile, storeDraft, storedDraft } from "./plan/storage.js";
import { createSpots } from "./positions.js";
import { callTool, encoded, naming, onFile, problem } from "./requests.js";
import { builtFrom, storeAndOpen } from "./storage.js";

/** @type {Record<string, {grid: string, ships: string}>} */
const SIZES = {
  full: { grid: "10x10", ships: "" },
  park: { grid: "6x6", ships: "battleship 4, destroyer 3, patrol boat 2" },
  event: { grid: "4x4", ships: "destroyer 3, patrol boat 2" },
};

const form = byId("order", HTMLFormElement);
const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name));
const language = languageList();
byId("language").append(language);
const spots = createSpots(byId("secrets"));
/** @type {import("./types.js").SeriesRules | null} */
let game = null;
/** @type {{name: string, file: string} | null} */
let caches = null;
/** @type {ReturnType<typeof createPlacer> | null} */
let placer = null;
let isLeavingOnPurpose = false;
const draftKey = location.hash.slice(1);
const draft = storedDraft(draftKey);

function wantedGame() {
  const own = { grid: input("grid").value, ships: input("ships").value };
  return { ...(SIZES[chosen("size")] ?? own), final: input("final").checked };
}

async function changeGame() {
  const wanted = wantedGame();
  const isStale = () => JSON.stringify(wanted) !== JSON.stringify(wantedGame());
  byId("own-game").hidden = chosen("size") !== "own";
  try {
    const next = await callTool("game", wanted);
    if (isStale()) return;
    if (JSON.stringify([next.grid, next.ships]) !== JSON.stringify([game?.grid, game?.ships])) {
      placer = null;
    }
    game = next;
  } catch (error) {
    if (!isStale()) showError(error, byId("game-error"));
    return;
  }
  fill(byId("game-error"));
  draw();
  const held = caches;
  if (held) naming(held.name, checkCaches).catch((error) => showError(error, byId("caches-error")));
}

function draw() {
  if (!game) return;
  const grid = readGrid(game.grid);
  byId("caches-label").textContent = ngettext(
    "A file of your {count} cache",
    "A file of your {count} caches",
    grid.rows * grid.cols,
  );
  spots.show(game.targets, input("own-posted").checked);
  const byHand = chosen("placing") === "hand";
  byId("placer").hidden = !byHand;
  if (byHand && !placer) {
    placer = createPlacer({ grid, ships: game.ships, diagonals: false, touching: true });
    fill(byId("placer"), placer.element);
  }
}

async function checkCaches() {
  const place = fill(byId("caches-read"), h("p", { class: "muted" }, _("Reading…")));
  fill(byId("caches-error"));
  const read = await callTool("caches", { file: caches?.file, game: wantedGame() }).finally(() =>
    fill(place),
  );
  useDraft(Boolean(read.draft));
  const b = (/** @type {string} */ words) => h("b", null, words);
  const blanks = { b, count: read.count, file: caches?.name ?? "" };
  const cells =
    read.dealt === read.count
      ? _("Their cells will be dealt at random.")
      : _("Every cell has one.");
  fill(
    place,
    h(
      "p",
      null,
      icon("check"),
      " ",
      read.draft
        ? richText("<b>{count} caches</b> from your draft.", blanks)
        : richText("<b>{count} caches</b> in {file}.", blanks),
      ` ${cells}`,
    ),
    read.listed.length > 0 &&
      h("p", null, _("The mysteries in the file keep their posted positions.")),
    read.warnings.map((/** @type {string} */ text) => h("p", { class: "note" }, text)),
  );
}

/** A draft brings its own mysteries, and digits would give those on a trail away. @param {boolean} isDraft */
function useDraft(isDraft) {
  if (isDraft && !byId("secrets-step").hidden) input("sums").checked = true;
  byId("secrets-step").hidden = isDraft;
  byId("why-sums").hidden = !isDraft;
}

/** Choose the largest game that the draft has caches for. @param {import("./plan/storage.js").Draft} draft */
async function startFromDraft(draft) {
  const side = Math.floor(Math.sqrt(draft.spots.filter((spot) => !spot.mystery).length));
  const grid = `${Math.max(side, 4)}x${Math.max(side, 4)}`;
  const size = Object.keys(SIZES).find((name) => SIZES[name]?.grid === grid) ?? "own";
  input(`size-${size}`).checked = true;
  input("grid").value = grid;
  input("title").value = draft.title;
  byId("caches-file").hidden = true;
  caches = { name: _("Your draft"), file: await encoded(draftFile(draft)) };
  useDraft(true);
  input("final").checked = draft.has_final ?? true;
  const built = builtFrom(draftKey, draft);
  byId("built-before").hidden = !built && !draft.built;
  byId("built").hidden = !built;
  setProps(byId("built"), { href: `/series/manage#${built}` });
}

function saveBlankSpreadsheet() {
  const { rows, cols } = readGrid(game?.grid ?? "10x10");
  const cells = Array.from({ length: rows * cols }, (_, index) =>
    cellName({ row: Math.floor(index / cols), col: index % cols }),
  );
  const headings = [
    ...[_("Cell"), _("latitude"), _("longitude"), _("Size"), _("Difficulty"), _("Terrain")],
    ...[pgettext("a cache's listing", "Hint"), _("Description")],
  ].map(capitalised);
  // Where the comma is the decimal mark, spreadsheets expect semicolons between columns.
  const between = number(0.5, 1).includes(",") ? ";" : ",";
  const lines = cells.map((cell) => cell + between.repeat(headings.length - 1));
  const text = `${[headings.join(between), ...lines].join("\r\n")}\r\n`;
  const mark = /[^\0-~]/.test(text) ? "\ufeff" : ""; // or a spreadsheet garbles the accents
  saveFile("my-caches.csv", new Blob([mark, text], { type: "text/csv" }));
}

async function build() {
  if (!caches) throw problem(_("Choose the file of your caches, in step 2."));
  const fleet = chosen("placing") === "hand" ? placer?.fleet() : undefined;
  if (fleet === null) throw problem(_("Two ships overlap. Move one of them."));
  const described = await callTool("build", {
    file: caches.file,
    game: wantedGame(),
    title: input("title").value,
    owner: input("owner").value,
    split: chosen("split"),
    secrets: spots.typed(),
    fleet,
    language: language.value,
  });
  isLeavingOnPurpose = true;
  if (draft)
    storeDraft(draftKey, {
      ...(storedDraft(draftKey) ?? draft),
      version: 2,
      built: described.mark,
    });
  await storeAndOpen(described, draft && draftKey);
}

onFile(input("caches"), byId("caches-error"), async (file) => {
  caches = { name: file.name, file: await encoded(file) };
  await checkCaches();
});
onFile(input("secrets-file"), byId("secrets-error"), async (file) => {
  const read = await callTool("secrets", { file: await encoded(file), game: wantedGame() });
  spots.fillFrom(read);
  if (Object.values(read).some((one) => one.posted)) input("own-posted").checked = true;
  draw();
});
byId("example").addEventListener("click", saveBlankSpreadsheet);
byId("game").addEventListener("change", changeGame);
byId("placing").addEventListener("change", draw);
input("own-posted").addEventListener("change", draw);
form.addEventListener("submit", action(build, byId("build-error")));
// Enter in a field would build a series that is half filled in.
form.addEventListener("keydown", (event) => {
  if (
    event.key === "Enter" &&
    event.target instanceof HTMLInputElement &&
    event.target.type === "text"
  ) {
    event.preventDefault();
  }
});
addEventListener("beforeunload", (event) => {
  const hasTyped = Object.values(spots.typed()).some(({ secret }) => secret);
  if (hasTyped && !isLeavingOnPurpose) event.preventDefault();
});
if (draft) await startFromDraft(draft);
await changeGame();
