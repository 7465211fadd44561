/** Building elements. Text is only ever set as text, so a player's name can't become markup. */

import { isStatic, pageUrl } from "./edition.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child */
/** @typedef {Record<string, unknown>} Props */

/**
 * An element. A prop is an attribute, a listener (`onclick`) or a CSS variable (`--rows`).
 * `class` may be a list, whose false entries are dropped. An `href` of /x starts at the site's root.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 */
export function h(tag, props, ...children) {
  return fill(setProps(document.createElement(tag), props ?? {}), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 */
export function svg(tag, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(setProps(element, props ?? {}), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 */
export function setProps(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, String(value ?? ""));
    } else {
      const text = attributeText(name, value);
      if (text === null) element.removeAttribute(name);
      else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/** @param {string} name @param {unknown} value */
function attributeText(name, value) {
  if (value === null || value === undefined) return null;
  if (isStatic && name === "href" && /^\/(?!\/)/.test(String(value))) return pageUrl(String(value));
  if (Array.isArray(value)) return value.filter(Boolean).join(" ");
  if (typeof value !== "boolean" || name.startsWith("aria-")) return String(value);
  return value ? "" : null;
}

/**
 * Replace an element's children. Focus returns to the new child with the same `data-key`.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const leaves = children.flat(2).filter((child) => child || child === 0);
  keepingFocus(element, () =>
    element.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf)))),
  );
  return element;
}

/** @param {Element} element @param {() => void} changeChildren */
export function keepingFocus(element, changeChildren) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  changeChildren();
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * The element with this id, which the page's template must hold.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {E} */ (element);
}

/** @param {string} name one of the drawings in templates/icons.html */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));
}

/**
 * A labelled control.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  const parts = [h("span", null, label), control, help && h("small", null, help)];
  return h("label", { class: "field" }, parts);
}

/**
 * @param {readonly (readonly [string | number, string])[]} options values and their labels
 * @param {string | number} chosen
 * @param {Props} [props]
 */
export function select(options, chosen, props) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label),
  );
  return h("select", props, items);
}
