/** Checking, comparing and joining stored JSON. */

/**
 * @param {any} value
 * @param {any} shape a `typeof`, a test, `[each item]`, or `{key: shape}`, which allows more keys
 * @returns {boolean}
 */
export function fits(value, shape) {
  if (typeof shape === "string") return typeof value === shape;
  if (typeof shape === "function") return shape(value);
  if (Array.isArray(shape))
    return Array.isArray(value) && value.every((item) => fits(item, shape[0]));
  return isObject(value) && Object.entries(shape).every(([key, part]) => fits(value[key], part));
}

const isObject = (/** @type {unknown} */ value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} shape */
export const optional = (shape) => (/** @type {unknown} */ value) =>
  value === null || value === undefined || fits(value, shape);

/** An object with any keys. @param {unknown} shape of each value */
export const valuesOf = (shape) => (/** @type {any} */ value) =>
  isObject(value) && fits(Object.values(value), [shape]);

/** Whether `all` has each key of `some`, with an equal value. @param {any} all @param {any} some @returns {boolean} */
export const holds = (all, some) => Object.keys(some).every((key) => isEqual(all[key], some[key]));

/** Whatever the order of their keys. @param {any} one @param {any} other */
export function isEqual(one, other) {
  if (!(one && other && typeof one === "object" && typeof other === "object")) return one === other;
  return Object.keys(one).length === Object.keys(other).length && holds(one, other);
}

/** @template T @param {T} mine */
export const keepMine = (mine) => mine;

/** The objects' keys and the lists' items of both, and else the device's. @param {any} mine @param {any} theirs @returns {any} */
export function blend(mine, theirs) {
  if (Array.isArray(mine) && Array.isArray(theirs))
    return [...mine, ...theirs.filter((item) => !mine.some((own) => isEqual(own, item)))];
  if (!isObject(mine) || !isObject(theirs)) return mine ?? theirs;
  const both = Object.entries(theirs).map(([key, value]) => [
    key,
    Object.hasOwn(mine, key) ? blend(mine[key], value) : value,
  ]);
  return { ...mine, ...Object.fromEntries(both) };
}

/**
 * A `join` for things that only ever go on.
 * @template T
 * @param {(later: T, earlier: T) => boolean} continues
 * @param {(thing: T) => number} age decides between two that have got equally far: the higher wins
 */
export const laterOf = (continues, age) => (/** @type {T} */ mine, /** @type {T} */ theirs) => {
  if (!continues(theirs, mine)) return continues(mine, theirs) ? mine : undefined;
  return continues(mine, theirs) && age(mine) >= age(theirs) ? mine : theirs;
};
