/** A keypad for cards. A phone's own keyboard has digits and _ on different pages. */

import { field, h, icon } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";

const KEYS = [..."12345_67890.NSEW", " ", ""];
export const SUM_WORDS = ["Sum", "of", "check"];
export const EDITION_WORDS = ["edition", "on", "cards"];
/** @type {Record<string, string>} */
const SPOKEN = {
  _: pgettext("key", "Blank"),
  ".": pgettext("key", "Point"),
  " ": pgettext("key", "Space"),
  "": pgettext("key", "Delete"),
};
// Our cards are printed with the whole line of the log.
const LINE_START = /^\s*(?:[a-z]\d{1,2} ?: ?[^,:=_.]{3,24},|sank [^,:=_.]{3,24}:)\s*/i;

/** @param {string} label @param {string} value @param {string[]} words keys to offer besides the usual */
export function cardPad(label, value, words) {
  const input = h(
    "textarea",
    {
      ...{
        class: "mono",
        rows: 2,
        maxlength: 400, // twice what a card may have, so that a long one is kept and named, not cut
        placeholder: _("{digits}\nor {letter}", {
          digits: "N 40 1_.__3 W 111 3_._4_",
          letter: "A=3",
        }),
      },
      ...{
        autocapitalize: "characters",
        autocomplete: "off",
        autocorrect: "off",
        spellcheck: "false",
      },
    },
    value,
  );
  input.setSelectionRange(value.length, value.length);

  /** @param {string} key */
  function press(key) {
    const { selectionStart: start, selectionEnd: end } = input;
    const before = input.value.slice(0, start);
    const joins = /(N S|E W)$/.test(before + key); // some sums are headed NS and EW
    const gap = /\S$/.test(before) ? " " : "";
    const text = /[a-z]/i.test(key) ? `${gap}${key} ` : key;
    const backs = joins || (!key && start === end);
    if (input.value.length + text.length - (end - start) > input.maxLength) return;
    input.setRangeText(text, backs ? Math.max(0, start - 1) : start, end, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const keys = [...words, ...KEYS].map((key) =>
    h(
      "button",
      {
        type: "button",
        class: key.length > 1 && "word",
        "aria-label": SPOKEN[key],
        translate: key.length > 1 && "no",
        tabindex: -1,
        onclick: () => press(key),
      },
      key === " " ? h("small", null, pgettext("key", "space")) : key || icon("back"),
    ),
  );
  const element = h(
    "div",
    { class: "stack tight" },
    field(label, input),
    h("div", { class: "keypad", role: "group", "aria-label": _("Keypad") }, keys),
  );
  return { element, input, text: () => input.value.replace(LINE_START, "") };
}
