/**
 * Redrawing only on a change. An answer from the server that brings nothing new must not take a
 * button from under a finger, or shut a list that is open.
 */

import { fill, h, keepingFocus } from "./dom.js";

/** A test of whether its arguments differ, as JSON, from its last call's. At first they do. */
export function changeDetector() {
  let last = "";
  return (/** @type {unknown[]} */ ...sources) => {
    const before = last;
    last = JSON.stringify(sources);
    return last !== before;
  };
}

/**
 * An element whose content is rebuilt only when its sources change.
 * @param {import("./dom.js").Props} [props]
 */
export function region(props) {
  const element = h("div", props);
  const hasChanged = changeDetector();

  /** @param {unknown[]} sources @param {() => import("./dom.js").Child} content */
  function show(sources, content) {
    if (hasChanged(sources)) fill(element, content());
  }

  return { element, show };
}

/**
 * A way to fill an element that leaves a child in place while its sources are the same, so that
 * the browser need not lay it out again. No two children may have the same sources.
 * @param {HTMLElement} element
 */
export function keptChildren(element) {
  /** @type {Map<string, HTMLElement>} */
  let kept = new Map();
  return (/** @type {[sources: unknown, build: () => HTMLElement][]} */ items) =>
    keepingFocus(element, () => {
      const before = kept;
      kept = new Map(
        items.map(([sources, build]) => {
          const key = JSON.stringify(sources);
          return [key, before.get(key) ?? build()];
        }),
      );
      for (const [key, child] of before) if (!kept.has(key)) child.remove();
      for (const [at, child] of [...kept.values()].entries())
        if (element.children[at] !== child)
          element.insertBefore(child, element.children[at] ?? null);
    });
}
