/** tests/i18n/test_choices.py reads the same cases. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const { nouns, forms, cases } = JSON.parse(
  readFileSync(new URL("../fixtures/both-languages/choices.json", import.meta.url), "utf8"),
);
// Each case is its own message, and so stands for its translation.
const messages = new Proxy(
  {},
  { get: (_all, key) => (String(key).startsWith("aircraft carrier=") ? [nouns] : undefined) },
);
Object.assign(globalThis, { catalogue: { formOf: (count) => forms[count], messages } });
const { _, ngettext, pgettext, richText } = await import(
  "../../src/paperfleet/browser/static/js/lib/i18n.js"
);

test("every call makes the same choice", () => {
  for (const { translation, blanks, shown } of cases) {
    assert.equal(_(translation, blanks), shown);
    assert.equal(pgettext("a", translation, blanks), shown);
    assert.equal(ngettext("a", translation, 2, blanks), shown);
    assert.equal(richText(translation, blanks).join(""), shown);
  }
});

test("an element in a blank is chosen for by its text", () => {
  const player = { textContent: "Anne" };
  assert.deepEqual(richText("[player|vowel:d’|de ]{player}", { player }), ["d’", player, ""]);
});
