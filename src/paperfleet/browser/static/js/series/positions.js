/** Positions on the page: in sentences, and in fields that say back how each was read. */

import { ApiError } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { capitalised } from "../lib/words.js";
import { callTool } from "./requests.js";
import { placeTitle } from "./titles.js";

let fields = 0;

/** A sentence in which no position breaks across lines. @param {string} text */
export const withWholePositions = (text) =>
  text
    .split(/([NS] \d\d° [\d.]{6} [EW] \d{3}° [\d.]{6})/)
    .map((part, index) => (index % 2 ? h("span", { class: "unbroken" }, part) : part));

/** What was read, and the words that were not used. @param {string[]} notes */
export const noted = (notes) => h("b", null, withWholePositions(notes.join(" ")));

/** @param {string} label @param {string} [help] shown until something is typed */
export function positionField(label, help = "") {
  const id = `position-${++fields}`;
  const echo = h("small", { id: `${id}-read`, "aria-live": "polite" }, help);
  const input = h("input", {
    id,
    class: "mono",
    maxlength: 200,
    spellcheck: "false",
    autocapitalize: "characters",
    "aria-describedby": echo.id,
    // Not on leaving the field: the page would shift under the click that left it.
    oninput: () => {
      clearTimeout(pause);
      pause = setTimeout(readBack, 700);
    },
  });
  let pause = 0;

  /** @param {import("../lib/dom.js").Child} words @param {boolean} [isFault] */
  function say(words, isFault = false) {
    fill(echo, words).classList.toggle("error", isFault);
    input.setAttribute("aria-invalid", String(isFault));
  }

  async function readBack() {
    const text = input.value;
    if (!text.trim()) return say(help);
    try {
      const { position, notes } = await callTool("position", { text });
      if (text !== input.value) return;
      say(notes ? noted(notes) : [icon("check"), " ", _("Read as {position}", { position })]);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (text === input.value && error.status === 400) say(error.message, true);
    }
  }

  /** @param {string} text @param {string[]} [notes] on how it was read from a file */
  function set(text, notes = []) {
    input.value = text;
    say(notes.length ? noted(notes) : help);
  }

  const element = h("div", { class: "field" }, h("label", { for: id }, label), input, echo);
  return { element, input, set };
}

/** @param {string} target */
function spot(target) {
  const name = capitalised(placeTitle(target));
  const [secret, posted] = [
    positionField(name),
    positionField(_("{ship}: posted at", { ship: name })),
  ];
  const element = h(
    "div",
    { class: "columns series-pair series-spot" },
    secret.element,
    posted.element,
  );
  return { element, secret, posted, code: "", details: {} };
}

/** The mysteries' fields. What was typed for a ship outlasts a change of game. @param {HTMLElement} list */
export function createSpots(list) {
  /** @type {Map<string, ReturnType<typeof spot>>} */
  const known = new Map();
  /** @type {string[]} */
  let targets = [];
  let withPosted = false;

  const spotFor = (/** @type {string} */ target) => {
    const one = known.get(target) ?? spot(target);
    known.set(target, one);
    return one;
  };

  /** @param {string[]} wanted @param {boolean} posted */
  function show(wanted, posted) {
    [targets, withPosted] = [wanted, posted];
    const rows = targets.map((target) => spotFor(target).element);
    for (const row of rows) row.classList.toggle("with-posted", posted);
    const isSame =
      rows.length === list.children.length && rows.every((row, n) => row === list.children[n]);
    if (!isSame) fill(list, rows);
    spotFor(targets[0] ?? "").secret.input.placeholder = "N 46° 17.382 W 119° 08.047";
  }

  /** @param {Record<string, {secret: string, posted: string, code: string, details: object, notes: string[]}>} read */
  function fillFrom(read) {
    for (const [target, { secret, posted, code, details, notes }] of Object.entries(read)) {
      const one = spotFor(target);
      one.secret.set(secret, notes);
      one.posted.set(posted);
      Object.assign(one, { code, details });
    }
  }

  const typed = () =>
    Object.fromEntries(
      targets.map((target) => {
        const { secret, posted, code, details } = spotFor(target);
        return [
          target,
          {
            secret: secret.input.value,
            posted: withPosted ? posted.input.value : "",
            code,
            details,
          },
        ];
      }),
    );

  return { show, fillFrom, typed };
}
