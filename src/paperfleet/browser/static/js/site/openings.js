/**
 * A new game shows its lobby while the engine loads, so that ships can be placed at once. The
 * build has asked the engine for each lobby in advance. The game is made at its first real call.
 */

import { accepted } from "../lib/api-error.js";
import { root } from "../lib/edition.js";
import { language } from "../lib/i18n.js";
import { randomId, stored } from "../lib/storage.js";
import { askEngine, descriptionPath, start } from "./engine.js";

/** @typedef {{name: string, rules: string, bots: string[], bot_pause: number}} NewGame */

/** The engine is sure to accept these. Any other name waits for its verdict. */
const PLAIN_NAME = /^(?=.{1,20}$)\p{L}[\p{L}\d]*([ '’-][\p{L}\d]+)*$/u;
const unmade = stored(
  "openings",
  /** @type {Record<string, {token: string, body: NewGame}>} */ ({}),
);
/** @type {Set<string>} */
const shown = new Set();

/** @param {NewGame} body @returns {Promise<{code: string, token: string}>} */
export async function openGame(body) {
  const [code, token] = [randomId().slice(0, 8).toUpperCase(), randomId() + randomId()];
  const isKept =
    PLAIN_NAME.test(body.name) && unmade.update((all) => ({ ...all, [code]: { token, body } }));
  if (isKept) return { code, token };
  return (await accepted(await askEngine("/api/games", { body }))).json();
}

/** @param {string} path */
const jsonAt = async (path) => (await fetch(new URL(path, root))).json();

/**
 * Only once: whoever asks again wants the real view.
 * @param {string} code
 * @param {import("../lib/api-error.js").Call} call
 */
export async function openingView(code, { token }) {
  const opening = unmade.get()[code];
  if (!opening || opening.token !== token || shown.has(code)) return null;
  shown.add(code);
  start().catch(() => {}); // the first real call tells of a failure
  const openings = await jsonAt(descriptionPath)
    .then(({ files }) => jsonAt(files[`openings.${language}.json`]))
    .catch(() => null);
  const { name, rules, bots, bot_pause } = opening.body;
  const view = openings?.[[rules, ...bots].join(" ")];
  if (!view) return null;
  const blanks = new Map(Object.entries({ _NAME_: name, _CODE_: code }));
  const filled = JSON.parse(JSON.stringify(view), (_key, value) => blanks.get(value) ?? value);
  return { ...filled, options: { ...view.options, bot_pause }, version: 0 };
}

/** @param {string} code */
export async function finishOpening(code) {
  const opening = unmade.get()[code];
  if (!opening) return;
  const made = await askEngine(`/ui/games/${code}`, { method: "PUT", ...opening });
  if (made.ok) dropOpening(code);
}

/** @param {string} code */
export const dropOpening = (code) => unmade.update(({ [code]: _gone, ...others }) => others);
