/** tests/i18n/test_choices.py reads the same cases. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const { nouns, forms, cases } = JSON.parse(
  readFileSync(new URL("../fixtures/both-languages/choices.json", import.meta.url), "utf8"),
);
// As it is served in another language. Each case stands for its translation.
const script = readFileSync(
  new URL("../../src/paperfleet/browser/static/js/lib/i18n.js", import.meta.url),
  "utf8",
)
  .replace(/"aircraft carrier=.*"/, () => JSON.stringify(nouns))
  .replace("Number(n !== 1)", `(${JSON.stringify(forms)})[n]`);
const { _, ngettext, pgettext, richText } = await import(
  `data:text/javascript,${encodeURIComponent(script)}`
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
