/** The ways in which things lie in entries. */

import { fits } from "./values.js";

/** @typedef {import("./types.js").Layout} Layout */

/** One entry holds an object of things. @param {string} name @returns {Layout} */
export const byId = (name) => ({
  owns: (other) => other === name,
  split(_name, data) {
    if (!fits(data, {})) throw new TypeError(name);
    return Object.entries(data);
  },
  gather: (things) => [[name, Object.fromEntries(things)]],
});

/** One entry holds a list. @param {string} name @param {string} key of an item's id @returns {Layout} */
export const inList = (name, key) => ({
  owns: (other) => other === name,
  split: (_name, /** @type {any[]} */ data) =>
    data.map((item) => [item?.[key] ?? JSON.stringify(item), item]),
  gather: (things) => [[name, things.map(([, thing]) => thing)]],
});

/**
 * Each entry is one thing, and its name is the thing's id.
 * @param {...string} names one that ends in a colon is the start of many
 * @returns {Layout}
 */
export const whole = (...names) => ({
  owns: (name) =>
    names.some((each) => (each.endsWith(":") ? name.startsWith(each) : name === each)),
  split: (name, data) => [[name, data]],
  gather: (things) => things,
});
