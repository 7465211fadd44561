/** A name that can be cut short and still be told from the others at the table. */

import { h } from "../lib/dom.js";

const ALWAYS_SHOWN = 4;

/**
 * Where a name starts to differ from the one most like it: at a word, if one starts near there.
 * @param {string} name
 * @param {readonly string[]} names
 * @returns {[start: string, rest: string]} `rest` is empty if the first letters are enough
 */
export function splitName(name, names) {
  const letters = [...name];
  const shared = (/** @type {string} */ other) => {
    const theirs = [...other];
    const differs = letters.findIndex((letter, at) => letter !== theirs[at]);
    return differs < 0 ? letters.length : differs;
  };
  const alike = Math.max(0, ...names.filter((other) => other !== name).map(shared));
  if (alike < ALWAYS_SHOWN || alike === letters.length) return [name, ""];
  const word = letters.lastIndexOf(" ", alike);
  const at = word > 0 && alike - word <= ALWAYS_SHOWN ? word : alike;
  return [letters.slice(0, at).join(""), letters.slice(at).join("")];
}

/** In too little room, "Grandpa Joe" is "Gra… Joe". @param {string} name @param {readonly string[]} names */
export const distinctName = (name, names) =>
  h(
    "bdi",
    { class: "distinct" },
    splitName(name, names).map((part) => part && h("span", { class: "part" }, part)),
  );
