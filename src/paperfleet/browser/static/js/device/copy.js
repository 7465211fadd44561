/** The one file that holds everything that this browser keeps: writing it, and restoring it. */

import { ApiError } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { PREFIX, storageFault, warnOfStorage } from "../lib/storage.js";
import { announceChange } from "../site/engine.js";
import { commitEntries, readEntries } from "../site/entries.js";
import { newerCopy } from "./check.js";
import { NOT_COPIED } from "./kinds.js";
import { merge } from "./merge.js";

const [FORMAT, VERSION] = ["paperfleet device", 1];

const ENGINE = "engine/";

/** @typedef {import("./types.js").Entries} Entries */

/** @param {unknown} error @returns {never} */
function storageFailed(error) {
  const fault = storageFault(error);
  throw new ApiError(fault, warnOfStorage(fault), 507);
}

/** @param {Record<string, string>} pages @param {Record<string, string>} engine @returns {Entries} */
const entriesOf = (pages, engine) =>
  new Map([
    ...Object.entries(pages).filter(([name]) => !NOT_COPIED.includes(name)),
    ...Object.entries(engine).map(([key, text]) => /** @type {const} */ ([ENGINE + key, text])),
  ]);

async function readDevice() {
  const snapshot = await readEntries();
  const names = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => !NOT_COPIED.includes(name));
  const pages = Object.fromEntries(names.map((name) => [name, readPage(name) ?? ""]));
  return { pages, engine: Object.fromEntries(snapshot.entries), snapshot };
}

const readPage = (/** @type {string} */ name) => localStorage.getItem(PREFIX + name) ?? undefined;

/** Each value is the stored text, unread, so that a copy holds even what this version can't read. */
export async function writeCopy() {
  const { pages, engine } = await readDevice().catch(storageFailed);
  const saved = new Date().toISOString();
  const document = { format: FORMAT, version: VERSION, saved, pages, engine };
  return new Blob([JSON.stringify(document, null, 1)], { type: "application/json" });
}

/** @param {Blob} file @returns {Promise<Entries>} */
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
  if (document.version > VERSION) throw newerCopy();
  const { pages, engine } = document;
  const isWhole = isTexts(pages) && isTexts(engine) && Object.keys(engine).every(isEntryKey);
  if (document.version !== VERSION || !isWhole) throw refuse(damaged);
  return entriesOf(pages, engine);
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
 * What restoring would do.
 * @param {import("./types.js").Things} copy
 * @param {Map<string, import("./types.js").Choice>} choices
 */
export async function planRestore(copy, choices) {
  const { pages, engine, snapshot } = await readDevice().catch(storageFailed);
  const before = entriesOf(pages, engine);
  const { changes, conflicts } = await merge(before, copy, choices);
  const names = [...changes.keys()].filter((name) => !name.startsWith(ENGINE));
  /** @type {[string, string | null][]} */
  const engines = [...changes]
    .filter(([name]) => name.startsWith(ENGINE))
    .map(([name, text]) => [name.slice(ENGINE.length), text]);

  /** All or nothing. @returns {Promise<boolean>} false if another tab has written meanwhile */
  async function apply() {
    if (names.some((name) => readPage(name) !== before.get(name))) return false;
    let isDone = false;
    try {
      writePages(names, changes);
      isDone = !engines.length || (await commitEntries(snapshot, engines));
    } catch (error) {
      storageFailed(error);
    } finally {
      if (isDone) announceChange();
      else writePages(names, before);
    }
    return isDone;
  }

  return { hasChanges: changes.size > 0, conflicts, apply };
}

/** Those that go, or shrink, first make room. @param {string[]} names @param {Map<string, string | null>} texts */
function writePages(names, texts) {
  const growth = (/** @type {string} */ name) =>
    (texts.get(name)?.length ?? 0) - (readPage(name)?.length ?? 0);
  for (const name of [...names].sort((one, other) => growth(one) - growth(other))) {
    const text = texts.get(name);
    if (typeof text === "string") localStorage.setItem(PREFIX + name, text);
    else localStorage.removeItem(PREFIX + name);
  }
}
