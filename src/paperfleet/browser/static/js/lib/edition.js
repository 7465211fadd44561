/** Which edition this page is in, and where its pages are. A path starts at the site's root. */

import { readFragment, tidyGameLink, writeFragment } from "./game-links.js";

const { edition, engine } = document.documentElement.dataset;

/** No server: the engine on this device answers every call. */
export const isStatic = edition === "static";
/** Pyodide needs class static blocks. They can't be tested for, but Safari got `lh` with them. */
const canRunEngine = () => "WebAssembly" in window && CSS.supports("height", "1lh");
export const hasEngine = Boolean(engine) && canRunEngine();
/** This file is at ROOT/static/HASH/js/lib/. */
export const root = new URL("../../../../", import.meta.url);

const isGamePage = Boolean(globalThis.location?.pathname.startsWith(`${root.pathname}g/`));
// Before any other script reads the address.
if (isGamePage) history.replaceState(history.state, "", tidyGameLink(location.href));

/** On the site's game page, the key to a table that one phone hosts for others. */
export const tableKey = isStatic && isGamePage ? readFragment(location.hash).table : null;
/** No other device can reach this page's game. */
export const isOneDevice = isStatic && !tableKey;

/**
 * A static host has a folder for each page, and one for all games. `site/build.py` does the same.
 * At a table that a phone hosts, a link to any of its games holds the table's key.
 * @param {string} path such as /g/ABCDEF?watch#token
 * @returns {string} a whole URL
 */
export function pageUrl(path) {
  const url = new URL(`.${path}`, root);
  if (!isStatic) return url.href;
  const game = url.pathname.slice(root.pathname.length).match(/^g\/(\w+)$/);
  if (game) {
    url.pathname = `${root.pathname}g/`;
    url.search = `${url.search}${url.search && "&"}id=${game[1]}`;
    if (tableKey) url.hash = writeFragment({ ...readFragment(url.hash), table: tableKey });
  } else if (/\/[^/.]+$/.test(url.pathname)) url.pathname += "/";
  return url.href;
}

/** This page's path, as the hosted edition would have it. */
export function pagePath() {
  const path = location.pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "");
  return path === "g" ? `/g/${new URLSearchParams(location.search).get("id") ?? ""}` : `/${path}`;
}

/** @param {string} path @param {{replace?: boolean}} [options] */
export function go(path, { replace = false } = {}) {
  if (replace) location.replace(pageUrl(path));
  else location.assign(pageUrl(path));
}
