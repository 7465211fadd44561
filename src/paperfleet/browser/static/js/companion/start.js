/** The first screen: the games kept here, a new one, or one from a record. */

import { titleOf } from "../game/descriptions.js";
import { askRules } from "../game/rules-api.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { fromNow, isolated, listing } from "../lib/words.js";
import { recordForm } from "./files.js";
import { setupForm } from "./setup.js";
import { openNewGame, storedGames, typedRecord } from "./storage.js";

const TYPED_RECORD = "record-to-import";

export function startScreen() {
  const games = Object.entries(storedGames.get()).sort(([, a], [, b]) => b.seen - a.seen);
  const about = _(
    "Playing with pencils, at a table or by letter? Tap in each round as it is called. This page keeps your sheet, tells you what to report, and notices a report that can’t be true.",
  );
  const newer = _(
    "This browser’s saved games can’t be opened, perhaps because a newer paperfleet wrote them. They are left untouched, and a new game will last only while this page is open.",
  );
  const fromRecord = recordForm(TYPED_RECORD, _("Go on from it"), importRecord);
  // A game on several phones sends its notes here when its host has gone.
  if (location.hash === "#from-record") setTimeout(() => fromRecord.requestSubmit());
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", null, _("A companion for a game on paper")),
    h("p", { class: "lead" }, about),
    storedGames.isNewer() && h("p", { class: "note problem" }, newer),
    games.length > 0 &&
      card(_("Your paper games"), h("ul", { class: "ruled stored-games" }, games.map(gameLink))),
    games.length > 0 && keepSafeNote(),
    card(_("A new game"), setupForm()),
    card(_("Or go on from a record"), fromRecord),
  );
}

/** @param {string} title @param {HTMLElement} content */
const card = (title, content) =>
  h("section", { class: "card stack" }, h("h2", null, title), content);

/** @param {[string, import("./types.js").StoredGame]} game */
function gameLink([id, { notebook, seen }]) {
  const { rules, players, me, moves } = notebook;
  const others = listing(players.filter((name) => name !== me).map(isolated));
  const rounds = ngettext(
    "{count} round",
    "{count} rounds",
    moves.filter(({ kind }) => kind === "round").length,
  );
  const words = h(
    "span",
    { class: "grow" },
    h("b", { class: "clipped" }, _("Against {players}", { players: others })),
    h("small", { class: "muted" }, `${titleOf(rules.base)}, ${rounds}, ${fromNow(seen)}`),
  );
  return h("li", null, h("a", { href: `#${id}` }, words, icon("next")));
}

/** @param {Blob} record */
async function importRecord(record) {
  /** @type {Omit<import("./types.js").Notebook, "me">} */
  const read = await askRules("/ui/companion/import", record);
  const choices = read.players.map((me) =>
    button(h("bdi", { class: "clipped" }, me), () => {
      dialog.close();
      typedRecord(TYPED_RECORD).remove();
      openNewGame({ ...read, me });
    }),
  );
  const dialog = openDialog(
    _("Which player are you?"),
    h("div", { class: "stack tight" }, choices),
  );
}
