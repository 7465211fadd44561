/** One open hunt. Edits are stored on the phone first, and synced when there is a signal. */

import { ApiError, api } from "../lib/api.js";
import { hasEngine, isStatic } from "../lib/edition.js";
import { language } from "../lib/i18n.js";
import { askToKeep } from "../lib/keep-safe.js";
import { randomId } from "../lib/storage.js";
import { previewOf } from "./copy.js";
import { entryOf, withPreview } from "./entries.js";
import { myHunts, storedDrafts, storedHunt } from "./storage.js";

/** @typedef {import("./types.js").StoredHunt} StoredHunt */
/** @typedef {import("./types.js").View} View */
/** @typedef {ReturnType<typeof openHunt>} SyncedHunt */

const POLL_MS = 15_000;
const EDITS_AT_ONCE = 100;
// With one bar of signal, the server may take this long only to fail.
const PATIENCE_MS = 2000;

/** @param {string} token @param {() => void} onChange */
export function openHunt(token, onChange) {
  const storage = storedHunt(token);
  const drafts = storedDrafts(token);
  /** @type {Promise<void>} */
  let lastSync = Promise.resolve();
  let queued = false;
  let previewing = false;
  let opened = false;
  let forgotten = false;

  const hunt = {
    token,
    get: storage.get,
    drafts: drafts.get,
    /** Why the last try to reach the server failed. @type {ApiError | null} */
    syncError: null,
    /** Whether what was last written will outlast the page. */
    durable: !storage.isNewer(),

    /** @param {Partial<StoredHunt>} changes */
    set(changes) {
      if (forgotten) return;
      hunt.durable = storage.update((kept) => ({ ...kept, ...changes }));
      onChange();
    },

    /** @param {string} place @param {import("./types.js").Draft} draft an empty one removes it */
    setDraft(place, draft) {
      const { [place]: before, ...others } = drafts.get();
      const typed = Object.values(draft).some((value) => value !== undefined);
      if (forgotten || !(typed || before)) return;
      drafts.set(typed ? { ...others, [place]: draft } : others);
      onChange();
    },

    /**
     * Write entries in place of those that the hunter was looking at.
     * @param {{entry: import("./types.js").Entry | null, replaces: readonly {id: string}[]}[]} changes
     */
    edit(...changes) {
      const edits = changes.map(({ entry, replaces }) => ({
        id: randomId(),
        entry,
        replaces: replaces.map(({ id }) => id),
      }));
      hunt.set({ pending: [...storage.get().pending, ...edits] });
      askToKeep();
      hunt.sync();
    },

    /** One exchange at a time, and at most one waiting. `syncError` tells how it went. */
    sync() {
      if (!queued) lastSync = lastSync.then(exchange, exchange);
      queued = true;
      if (!isStatic) setTimeout(preview, PATIENCE_MS);
      return lastSync;
    },

    forget() {
      forgotten = true;
      storage.remove();
      drafts.remove();
      myHunts.update(({ [token]: _title, ...others }) => others);
    },
  };

  async function exchange() {
    queued = false;
    try {
      do await send();
      while (storage.get().pending.length && !forgotten);
      hunt.syncError = null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      hunt.syncError = error;
      preview();
    }
    onChange();
  }

  /** Work out here what the unsent edits come to, in this language. Failing that, the page stays. */
  async function preview() {
    const kept = storage.get();
    const isStale = withPreview(kept).pending.length || (kept.language ?? "en") !== language;
    if (!hasEngine || previewing || !kept.view || !isStale) return;
    previewing = true;
    const worked = await previewOf(kept, kept.view).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
    });
    previewing = false;
    if (!worked || forgotten) return;
    if (storage.get().view?.version === kept.view.version) hunt.set({ preview: worked, language });
    preview();
  }

  async function send() {
    const before = storage.get();
    const edits = before.pending.slice(0, EDITS_AT_ONCE);
    const version = opened ? (before.view?.version ?? null) : null;
    /** @type {View | null} */
    let view = await api("/ui/hunts/sync", { token, body: { edits, version } });
    const vanished = view ? vanishedFrom(before, view) : [];
    while (vanished.length) {
      const body = { edits: vanished.splice(0, EDITS_AT_ONCE), version: view?.version };
      view = await api("/ui/hunts/sync", { token, body });
    }
    opened = true;
    if (!view || forgotten) return;
    const sent = new Set(edits.map(({ id }) => id));
    hunt.set({
      view,
      preview: null,
      language,
      pending: storage.get().pending.filter(({ id }) => !sent.has(id)),
    });
    const { title } = view;
    myHunts.update((titles) => ({ ...titles, [token]: title }));
  }

  const syncIfSeen = () => document.hidden || forgotten || hunt.sync();
  setInterval(syncIfSeen, POLL_MS);
  document.addEventListener("visibilitychange", syncIfSeen);
  window.addEventListener("online", syncIfSeen);
  window.addEventListener("storage", onChange); // another tab has the same hunt
  return hunt;
}

/**
 * A server that was restored from a backup lacks what came after it. Entries that have vanished
 * are offered once more under their own ids, and a server that knows an id ignores it.
 * @param {StoredHunt} before
 * @param {View} view
 * @returns {import("./types.js").Edit[]}
 */
function vanishedFrom(before, view) {
  const present = new Set(view.entries.map(({ id }) => id));
  const replaced = new Set(before.pending.flatMap(({ replaces }) => replaces));
  return (before.view?.entries ?? [])
    .filter(({ id }) => !present.has(id) && !replaced.has(id))
    .map((saved) => ({ id: saved.id, entry: entryOf(saved.kind, saved), replaces: [] }));
}
