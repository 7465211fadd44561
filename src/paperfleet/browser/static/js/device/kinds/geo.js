/** Hunts, series, and the drafts of series. */

import { askRules } from "../../game/rules-api.js";
import { _, ngettext } from "../../lib/i18n.js";
import { byId, whole } from "../layouts.js";
import { blend, isEqual, laterOf, optional, valuesOf } from "../values.js";
import { openInEngine, timeOf } from "./common.js";

/** @typedef {import("../types.js").Kind} Kind */

/** As in a team, no edit overwrites another, so the edits of both stand. @type {Kind} */
export const hunts = {
  layout: whole("engine/hunt:"),
  shape: {
    changes: "number",
    setup: { title: "string", caches: [{}] },
    edits: valuesOf({ replaces: ["string"] }),
  },
  open: (hunt, name) => openInEngine([[name, hunt]]),
  join(mine, theirs) {
    // Only a file of caches changes a setup.
    const hasLaterFile =
      theirs.setup.from_file && (!mine.setup.from_file || theirs.changes > mine.changes);
    const joined = {
      ...mine,
      setup: hasLaterFile ? theirs.setup : mine.setup,
      edits: { ...mine.edits, ...theirs.edits },
    };
    if (isEqual(joined, mine)) return mine;
    return { ...joined, changes: Math.max(mine.changes, theirs.changes) + 1 };
  },
  title: ({ setup }) => _("The hunt “{title}”", { title: setup.title }),
};

/** What a page keeps of a hunt. The finds that it has not sent are kept nowhere else. @type {Kind} */
export const huntPages = {
  layout: whole("hunt:"),
  shape: {
    view: optional({ version: "number" }),
    pending: [{ id: "string", replaces: ["string"] }],
    notes: optional(valuesOf("string")),
    trails: optional([Array.isArray]),
  },
  join(mine, theirs) {
    const isLater = (theirs.view?.version ?? 0) > (mine.view?.version ?? 0);
    const joined = isLater ? { ...mine, ...theirs } : { ...theirs, ...mine };
    if (mine.seen) joined.seen = mine.seen; // so that this phone tells of what the copy changes
    for (const part of ["pending", "trails", "notes"])
      if (joined[part]) joined[part] = blend(mine[part], theirs[part]);
    for (const [place, note] of Object.entries(theirs.notes ?? {})) {
      const own = joined.notes[place];
      if (!own.includes(note)) joined.notes[place] = note.includes(own) ? note : `${own} ${note}`;
    }
    return joined;
  },
  isAttached: true,
};

/** @param {string} series @param {string} other */
const relationOf = async (series, other) =>
  (await askRules("/ui/series/compare", { series, other })).relation;

/** @type {Kind} */
export const series = {
  layout: byId("series"),
  shape: { title: "string", series: "string", savedAt: "number" },
  open: (entry) => relationOf(entry.series, entry.series),
  async join(mine, theirs) {
    // Each was put online by itself, and holds the only key to its own.
    if (mine.hosted && theirs.hosted && mine.hosted.id !== theirs.hosted.id) return undefined;
    const relation = await relationOf(theirs.series, mine.series);
    if (!["same", "older", "newer"].includes(relation)) return undefined;
    const [earlier, later] = relation === "newer" ? [mine, theirs] : [theirs, mine];
    // Unless it is marked, the online series replaces it when its page opens.
    const isUnsent = relation !== "same" && earlier.hosted && !later.hosted;
    return { ...earlier, ...later, ...(isUnsent && { isUnsent: true }) };
  },
  title: ({ title }) => _("The series “{title}”", { title }),
  // Translators: {when} is a date and a time.
  progress: ({ savedAt }) => _("last changed {when}", { when: timeOf(savedAt) }),
  keepsBoth: true,
};

/** What a later draft lacks may have been removed on purpose, or never seen. @param {any} later @param {any} earlier */
const continues = (later, earlier) =>
  isEqual(later.draft, earlier.draft) ||
  (later.savedAt >= earlier.savedAt && isEqual(blend(later.draft, earlier.draft), later.draft));

/** @type {Kind} */
export const drafts = {
  layout: byId("drafts"),
  shape: {
    draft: {
      title: "string",
      spots: [{ lat: "number", lon: "number", number: "number" }],
      trails: [[["number"]]],
      others: [{ lat: "number", lon: "number" }],
    },
    savedAt: "number",
  },
  join: laterOf(continues, ({ savedAt }) => savedAt),
  title: ({ draft: { title } }) =>
    title ? _("The draft “{title}”", { title }) : _("A draft of a series"),
  progress: ({ draft, savedAt }) =>
    ngettext(
      "{count} spot, last changed {when}",
      "{count} spots, last changed {when}",
      draft.spots.length,
      { when: timeOf(savedAt) },
    ),
  keepsBoth: true,
};
