/** Every kind of thing that a browser keeps, and how two of them are joined. */

import { _ } from "../lib/i18n.js";
import { openInEngine } from "./kinds/common.js";
import { drafts, huntPages, hunts, series } from "./kinds/geo.js";
import { linkGames, notebooks } from "./kinds/paper.js";
import { rooms, seats } from "./kinds/rooms.js";
import { byId, inList, whole } from "./layouts.js";
import { blend, keepMine, laterOf, optional, valuesOf } from "./values.js";

/** @typedef {import("./types.js").Kind} Kind */

/** What is true of one browser alone, and so is in no copy. */
export const NOT_COPIED = ["link-games-copied", "language-untold"];

/** @param {{fleet: object, steps: number[], wrong: number}} progress */
const workOn = ({ fleet, steps, wrong }) => Object.keys(fleet).length + steps.length + wrong;

/** @type {Kind[]} */
export const KINDS = [
  rooms,
  seats,
  notebooks,
  linkGames,
  hunts,
  huntPages,
  series,
  drafts,
  { layout: inList("seals", "send"), shape: { send: "string", keep: "string" }, join: keepMine },
  {
    layout: byId("puzzles"),
    shape: { fleet: {}, steps: ["number"], wrong: "number", solved: "boolean" },
    join: (mine, theirs) =>
      (
        mine.solved
          ? mine.late && theirs.solved && !theirs.late
          : theirs.solved || workOn(theirs) > workOn(mine)
      )
        ? theirs
        : mine,
  },
  {
    layout: whole("record-to-import", "record-to-check"),
    shape: "string",
    join: laterOf(
      (/** @type {string} */ later, earlier) => later.startsWith(earlier),
      () => 0,
    ),
    title: () => _("A record that is being typed"),
  },
  {
    layout: whole("engine/results:"),
    shape: { results: valuesOf("string") },
    open: (results, name) => openInEngine([[name, results]]),
    join: blend,
    isAttached: true,
  },
  {
    layout: whole("notes:"),
    shape: { aimed: ["string"], marks: valuesOf({}) },
    join: (mine, theirs) => ({ ...blend(mine, theirs), aimed: mine.aimed }),
    isAttached: true,
  },
  { layout: inList("sharing", "id"), shape: { tokens: ["string"] }, join: blend, isAttached: true },
  { layout: byId("tables"), shape: { room: "string" }, join: blend, isAttached: true },
  {
    layout: whole("table-sheet:", "engine/answered:"),
    shape: {},
    join: keepMine,
    isAttached: true,
  },
  { layout: byId("hunts"), shape: "string", join: keepMine, isAttached: true },
  {
    layout: byId("bot-games"),
    shape: { bot: "string", outcome: "string" },
    join: keepMine,
    isAttached: true,
  },
  { layout: byId("openings"), shape: { token: "string", body: {} }, join: keepMine },
  {
    layout: whole("draft:"),
    shape: optional(valuesOf("string")),
    join: keepMine,
    isAttached: true,
  },
  { layout: whole("hunt-drafts:"), shape: valuesOf({}), join: blend, isAttached: true },
  { layout: whole("room:"), shape: { muted: ["string"] }, join: keepMine, isAttached: true },
  // Settings and half-filled forms.
  { layout: whole("preferences"), shape: { name: "string", tipsSeen: ["string"] }, join: keepMine },
  { layout: whole("companion-setup"), shape: { names: ["string"], me: "number" }, join: keepMine },
  { layout: whole("link-setup"), shape: { name: "string", fleets: {} }, join: keepMine },
  { layout: whole("sealing"), shape: { name: "string" }, join: keepMine },
  { layout: whole("paper-size"), shape: "string", join: keepMine },
  { layout: whole("language"), shape: "string", join: keepMine },
  { layout: whole("reading"), shape: {}, join: keepMine },
];

/** For what has no better title. @param {string} name */
export const entryTitle = (name) => _("Saved data named “{name}”", { name });

/**
 * Any other entry, such as a newer paperfleet's. It is never taken apart: it is added where the
 * device lacks it, and replaces the device's only if the user says so.
 * @type {Kind}
 */
export const UNKNOWN = {
  layout: { ...whole(), owns: () => true },
  shape: () => true,
  join: () => undefined,
  title: (_thing, name) => entryTitle(name),
};

/** @param {string} name an entry's */
export const kindOf = (name) => KINDS.find(({ layout }) => layout.owns(name)) ?? UNKNOWN;
