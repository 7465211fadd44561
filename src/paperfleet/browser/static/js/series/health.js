/** What a fresh download says: the caches that need a visit, and the logs that give a hit away. */

import { button } from "../lib/buttons.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, ngettext, pgettext, richText } from "../lib/i18n.js";
import { capitalised } from "../lib/words.js";
import { openPlace } from "./cache-dialogs.js";
import { encoded } from "./requests.js";
import { placeTitle } from "./titles.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */
/** @typedef {{cache: string, code: string, blocks: string[], message: string}} Trouble */
/** @typedef {{cache: string, code: string, finder: string, day: string}} Log */

/** @param {OpenSeries} series @param {File} chosen */
export async function showHealth(series, chosen) {
  const [health, spoilers] = [byId("health"), fill(byId("spoilers"))];
  fill(health, h("p", { class: "muted" }, _("Reading…")));
  const file = await encoded(chosen);
  /** @type {{troubles: Trouble[], to_read: (Log & {text: string})[], summary: string, notes: string[], logs: number}} */
  const found = await series.use("health", { file }).finally(() => fill(health));
  const items = found.troubles.map((trouble) => troubleItem(series, trouble));
  fill(
    health,
    h("p", null, h("b", null, found.summary)),
    found.notes.map((text) => h("p", { class: "small muted" }, text)),
    items.length > 0 && h("ol", { class: "ruled" }, items),
    found.to_read.length > 0 && [
      h("h3", null, _("Logs that speak of a card")),
      h(
        "p",
        { class: "small muted" },
        _("These are for you to judge. Each is on a cache that holds one."),
      ),
      h(
        "ul",
        { class: "ruled" },
        found.to_read.map((one) => quotedLog(capitalised(placeTitle(one.cache)), one, one.text)),
      ),
    ],
  );
  if (found.logs) fill(spoilers, spoilerList(await series.use("spoilers", { file })));
}

/** @param {OpenSeries} series @param {Trouble} trouble */
function troubleItem(series, { cache, code, blocks, message }) {
  const open = button(pgettext("verb", "Open"), () => openPlace(series, cache), {
    kind: "small",
    "aria-label": _("Open {cache}", { cache: placeTitle(cache) }),
  });
  const badge = blocks.length > 0 && h("span", { class: "badge red" }, _("Stops hunters"));
  const head = h("p", null, h("b", null, capitalised(placeTitle(cache))), ` ${code} `, badge);
  const words = h("div", { class: "grow" }, head, h("small", null, message));
  return h("li", { class: "series-item" }, words, open);
}

/** @param {string} heading @param {Log} log @param {string} words */
function quotedLog(heading, { code, finder, day }, words) {
  const blanks = { finder: h("bdi", null, finder), date: day, code };
  return h(
    "li",
    null,
    h("p", null, h("b", null, heading)),
    h("p", null, h("q", { dir: "auto" }, words)),
    h("p", { class: "small muted" }, richText("{finder}, {date}, on {code}", blanks)),
  );
}

/** @param {{logs: number, spoilers: (Log & {sentence: string, words: string})[]}} found */
function spoilerList({ logs, spoilers }) {
  const items = spoilers.map((one) => quotedLog(one.sentence, one, one.words));
  const count = items.length
    ? ngettext("{count} worth a look.", "{count} worth a look.", items.length)
    : _("None seems to give anything away.");
  return [
    h("h3", null, _("Spoilers")),
    h(
      "p",
      null,
      h("b", null, ngettext("{count} log read.", "{count} logs read.", logs)),
      ` ${count}`,
    ),
    items.length > 0 && h("ul", { class: "ruled" }, items),
  ];
}
