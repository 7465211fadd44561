/** The one file that holds everything that this browser keeps: writing it, and restoring it. */

import { ApiError } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { PREFIX, storageFault, warnOfStorage } from "../lib/storage.js";
import { announceChange } from "../site/engine.js";
import { commitEntries, readEntries } from "../site/entries.js";
import { merge } from "./merge.js";

const [FORMAT, VERSION] = ["paperfleet device", 1];

/**
 * Each value is the stored text, unread, so that a copy holds even what this version can't read.
 * @typedef {object} Copy
 * @property {Record<string, string>} pages what the pages keep, in localStorage
 * @property {Record<string, string>} engine what the engine keeps, in IndexedDB
 */

/** @param {unknown} error @returns {never} */
function storageFailed(error) {
  const fault = storageFault(error);
  throw new ApiError(fault, warnOfStorage(fault), 507);
}

async function readDevice() {
  const names = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const pages = names.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
  const snapshot = await readEntries();
  /** @type {Copy} */
  const copy = { pages: Object.fromEntries(pages), engine: Object.fromEntries(snapshot.entries) };
  return { copy, snapshot };
}

export async function writeCopy() {
  const { copy } = await readDevice().catch(storageFailed);
  const document = { format: FORMAT, version: VERSION, saved: new Date().toISOString(), ...copy };
  return new Blob([JSON.stringify(document, null, 1)], { type: "application/json" });
}

/** @param {Blob} file @returns {Promise<Copy>} */
export async function readCopy(file) {
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  const refuse = (/** @type {string} */ why) => new ApiError("unreadable", why, 400);
  const damaged = _("That copy is cut off or damaged, so nothing was restored.");
  const foreign = _("That file isn’t a copy made by “Save a copy”, so nothing was restored.");
  let document;
  try {
    document = JSON.parse(text);
  } catch {
    throw refuse(text.includes(FORMAT) ? damaged : foreign);
  }
  if (document?.format !== FORMAT) throw refuse(foreign);
  if (document.version > VERSION) {
    throw refuse(
      _("A newer paperfleet made that copy. Reload while you have a signal, then try again."),
    );
  }
  const { pages, engine } = document;
  const isWhole = isTexts(pages) && isTexts(engine) && Object.keys(engine).every(isEntryKey);
  if (document.version !== VERSION || !isWhole) throw refuse(damaged);
  return { pages, engine };
}

/** Notepad may have saved it again as UTF-16. @param {Uint8Array} bytes */
function decode(bytes) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

const isEntryKey = (/** @type {string} */ key) => key.includes(":");

/** @param {unknown} part */
const isTexts = (part) =>
  part?.constructor === Object && Object.values(part).every((text) => typeof text === "string");

/**
 * What restoring would do. Nothing on the device is deleted.
 * @param {Copy} copy
 * @param {boolean} copyWins where both have a thing, and they differ
 */
export async function planRestore(copy, copyWins) {
  const { copy: here, snapshot } = await readDevice().catch(storageFailed);
  const pages = merge(here.pages, copy.pages, copyWins);
  const engine = merge(here.engine, copy.engine, copyWins);

  /** All or nothing. @returns {Promise<boolean>} false if another tab has written meanwhile */
  async function apply() {
    let isDone = false;
    try {
      for (const [name, text] of pages.changes) localStorage.setItem(PREFIX + name, text);
      isDone = !engine.changes.size || (await commitEntries(snapshot, engine.changes));
    } catch (error) {
      storageFailed(error);
    } finally {
      if (isDone) announceChange();
      else putBack([...pages.changes.keys()], here.pages);
    }
    return isDone;
  }

  const changes = pages.changes.size + engine.changes.size;
  return { changes, conflicts: pages.conflicts + engine.conflicts, apply };
}

/** @param {string[]} names @param {Record<string, string>} before */
function putBack(names, before) {
  for (const name of names) localStorage.removeItem(PREFIX + name);
  for (const name of names) if (name in before) localStorage.setItem(PREFIX + name, before[name]);
}
