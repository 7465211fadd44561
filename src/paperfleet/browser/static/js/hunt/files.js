/** Bringing in the series' caches, the hunter's trails, and finds from a GPS or an app. */

import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";

import { fileButton, withPositions } from "./controls.js";
import { placeOf } from "./entries.js";

/** @typedef {import("./main.js").Page} Page */
/** @typedef {{finds: import("./types.js").Entry[], others: number}} Finds */

const UPLOAD_MS = 180_000;

/** @param {Page} page @param {string} label */
export const cachesButton = (page, label) =>
  fileButton(label, async (body) => {
    const { token } = page.hunt;
    const answer = await api("/ui/hunts/caches", {
      method: "PUT",
      body,
      token,
      timeout: UPLOAD_MS,
    });
    await page.hunt.sync();
    const count = Object.keys(page.hunt.get().view?.caches ?? {}).length;
    const loaded = ngettext("{count} cache on the map.", "{count} caches on the map.", count);
    takeFinds(page, answer);
    /** @type {string[]} */
    const notes = answer.notes ?? [];
    if (notes.length)
      openDialog(
        loaded,
        h(
          "div",
          { class: "stack tight" },
          notes.map((text) => h("p", null, withPositions(text))),
        ),
      );
    else toast(loaded);
  });

/** @param {Page} page */
export const findsButton = (page) =>
  fileButton(_("Import finds"), async (body) => {
    /** @type {Finds} */
    const answer = await api("/ui/hunts/finds", {
      body,
      token: page.hunt.token,
      timeout: UPLOAD_MS,
    });
    const count = takeFinds(page, answer);
    const taken = count
      ? ngettext("{count} new find.", "{count} new finds.", count)
      : _("No new finds.");
    const others = ngettext(
      "Left out {count} find from elsewhere.",
      "Left out {count} finds from elsewhere.",
      answer.others,
    );
    toast(answer.others ? `${taken} ${others}` : taken);
  });

/** They stay on this phone, and are drawn on the maps of outings. @param {Page} page @param {string} label */
export const trailsButton = ({ hunt }, label) =>
  fileButton(label, async (body) => {
    const call = { body, token: hunt.token, timeout: UPLOAD_MS, anywhere: true };
    const { trails, notes } = await api("/ui/hunts/trails", call);
    hunt.set({ trails });
    toast([_("The trails are loaded."), ...notes].join(" "));
  });

/** All are written down first, so that none is lost if the asking is broken off. @param {Page} page @param {Finds} answer */
function takeFinds(page, { finds }) {
  const { places } = page.status();
  const changes = finds
    .map((entry) => ({ entry, replaces: places.get(placeOf(entry)) ?? [] }))
    .filter(({ replaces }) => replaces.every(({ kind }) => kind === "missing"));
  if (changes.length) page.hunt.edit(...changes);
  page.askAbout(changes.map(({ entry }) => placeOf(entry)).filter((place) => place !== "won"));
  return changes.length;
}
