/** One bot's view: its faults, and its games against each rival. */

import { h, icon } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { gameLink, gamesOf, lead, meetings, standings } from "./results.js";

const MOST_FAULTS = 20;
const RESULTS = [
  pgettext("state of a game", "Lost"),
  pgettext("state of a game", "Tied"),
  pgettext("state of a game", "Won"),
];

/** @param {import("./results.js").Standing} bot @param {import("./results.js").Standing} [only] */
export function botView({ name, rating, interval: [low, high], faults }, only) {
  const ratings = { rating: Math.round(rating), low: Math.round(low), high: Math.round(high) };
  return h(
    "div",
    { class: "stack" },
    h(
      "header",
      { class: "row" },
      h("a", { class: "button quiet", href: "#table" }, icon("back"), _("Bot league")),
      h("h1", { class: "grow", tabindex: -1 }, h("bdi", null, name)),
      h("p", { class: "lead" }, _("Rated {rating} ({low} to {high})", ratings)),
    ),
    faults > 0 &&
      !only &&
      h(
        "section",
        { class: "card stack tight" },
        h("h2", null, _("Faults")),
        faultsOf(name, MOST_FAULTS),
      ),
    h(
      "section",
      { class: "card stack tight" },
      h("h2", null, _("Choose a game to watch")),
      h(
        "table",
        { class: "league-meetings" },
        h(
          "tbody",
          null,
          (only ? [only] : standings).map((rival) => meetingsRow(name, rival.name)),
        ),
      ),
    ),
  );
}

/** @param {string} name @param {string} rival */
function meetingsRow(name, rival) {
  const { met, ahead, behind } = meetings(name, rival);
  const links = met.map((game) => {
    const sign = lead(game, name, rival);
    const look = ["button small", sign > 0 && "primary", sign < 0 && "danger"];
    const title = _("Game {number}", { number: game.game });
    return h("a", { class: look, href: gameLink(game), title }, RESULTS[sign + 1]);
  });
  return (
    met.length > 0 &&
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, rival)),
      h("td", { class: "league-figure" }, `${ahead}–${behind}`),
      h("td", null, h("div", { class: "row" }, links)),
    )
  );
}

/** Its different faults, the commonest first. @param {string} name @param {number} most */
export function faultsOf(name, most) {
  /** @type {Map<string, {count: number, message: string, game: import("./results.js").Game}>} */
  const kinds = new Map();
  for (const game of gamesOf(name)) {
    for (const { cause, message } of game.faults.filter(({ bot }) => bot === name)) {
      const kind = kinds.get(cause) ?? { count: 0, message, game };
      kinds.set(cause, { ...kind, count: kind.count + 1 });
    }
  }
  const commonest = [...kinds.values()].sort((a, b) => b.count - a.count).slice(0, most);
  const total = [...kinds.values()].reduce((sum, { count }) => sum + count, 0);
  /** @param {number} count */
  const howOften = (count) =>
    count < total
      ? ngettext("{times} of {count} fault", "{times} of {count} faults", total, { times: count })
      : ngettext("{count} game", "{count} games", count);
  const items = commonest.map(({ message, count, game }) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "league-fault", lang: "en", translate: "no" }, message),
      h("span", { class: "badge red" }, howOften(count)),
      h("a", { href: gameLink(game) }, _("Game {number}", { number: game.game })),
    ),
  );
  return h("ul", { class: "ruled" }, items);
}
