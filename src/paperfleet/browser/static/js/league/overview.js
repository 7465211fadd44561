/** The first view: the table with its error bars, who beat whom, and the faults. */

import { GAMES } from "../game/descriptions.js";
import { h } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { isolated, number } from "../lib/words.js";
import { faultsOf } from "./bot.js";
import { botLink, games, meetings, rules, standings } from "./results.js";

const MOST_IN_GRID = 40;

export function overview() {
  const atFault = standings.filter(({ faults }) => faults);
  const files = ["standings.csv", "games.csv", "results.json"];
  const facts = [
    GAMES[rules.base].title,
    ngettext("{count} bot", "{count} bots", standings.length),
    ngettext("{count} game", "{count} games", games.length, { count: number(games.length) }),
  ];
  return h(
    "div",
    { class: "stack loose" },
    h(
      "header",
      { class: "row spread" },
      h("h1", { tabindex: -1 }, _("Bot league")),
      h("p", { class: "lead" }, facts.join(" · ")),
    ),
    h(
      "section",
      { class: "card stack tight" },
      h("div", { class: "league-scroll" }, ratingsTable()),
      h(
        "p",
        { class: "muted small" },
        _("A bar is a rating’s 95% interval. Where two overlap a lot, the order may be luck."),
      ),
    ),
    whoBeatWhom(),
    atFault.length > 0 &&
      h(
        "section",
        { class: "card stack tight" },
        h("h2", null, _("Faults")),
        atFault.map(({ name }) => faultsOf(name, 1)),
      ),
    h(
      "p",
      { class: "row small", translate: "no" },
      files.map((file) => h("a", { class: "button quiet small", href: file }, file)),
    ),
  );
}

function ratingsTable() {
  const ends = standings.flatMap(({ interval }) => interval);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const along = (/** @type {number} */ rating) => `${((rating - least) / (most - least)) * 100}%`;
  const figure = { class: "league-figure" };
  const rows = standings.map(({ rank, name, rating, interval: [low, high], ...counts }) => {
    const range = _("{low} to {high}", { low: Math.round(low), high: Math.round(high) });
    const places = { "--low": along(low), "--high": along(high), "--rating": along(rating) };
    return h(
      "tr",
      null,
      h("td", figure, rank),
      h("th", { scope: "row" }, h("a", { href: botLink(name) }, h("bdi", null, name))),
      h("td", figure, h("b", null, Math.round(rating))),
      h(
        "td",
        { class: "league-interval" },
        h("div", {
          class: "league-bar",
          role: "img",
          "aria-label": range,
          title: range,
          ...places,
        }),
      ),
      [counts.games, counts.wins, counts.ties].map((count) => h("td", figure, number(count))),
      h("td", { class: ["league-figure", counts.faults && "red"] }, number(counts.faults)),
    );
  });
  const counted = [
    _("Games"),
    pgettext("how many games", "Won"),
    pgettext("how many games", "Tied"),
    _("Faults"),
  ];
  const head = h(
    "tr",
    null,
    h("th", figure, h("span", { class: "visually-hidden" }, _("Rank"))),
    h("th", null, _("Bot")),
    h("th", figure, _("Rating")),
    h("th", { class: "league-interval" }, _("95% interval")),
    counted.map((title) => h("th", figure, title)),
  );
  return h("table", { class: "league-table" }, h("thead", null, head), h("tbody", null, rows));
}

function whoBeatWhom() {
  const shown = standings.slice(0, MOST_IN_GRID).map(({ name }) => name);
  const head = shown.map((name) =>
    h("th", { scope: "col" }, h("bdi", { class: "clipped", title: name }, name)),
  );
  const rows = shown.map((name) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", { class: "clipped", title: name }, name)),
      shown.map((rival) => scoreCell(name, rival)),
    ),
  );
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", null, _("Who beat whom")),
    h(
      "p",
      { class: "muted small" },
      _(
        "How often the row’s bot finished ahead of the column’s. Choose a score to watch its games.",
      ),
      standings.length > MOST_IN_GRID && [
        " ",
        _("These are the best {count}. Each bot’s own page has the rest.", { count: MOST_IN_GRID }),
      ],
    ),
    h(
      "div",
      { class: "league-scroll" },
      h(
        "table",
        { class: ["league-grid", shown.length > 12 && "dense"] },
        h("thead", null, h("tr", null, h("td"), head)),
        h("tbody", null, rows),
      ),
    ),
  );
}

/** @param {string} name @param {string} rival */
function scoreCell(name, rival) {
  const { met, ahead, behind } = meetings(name, rival);
  if (!met.length) return h("td");
  const blanks = { bot: isolated(name), rival: isolated(rival), ahead, behind };
  const label = _("{bot} against {rival}: {ahead}–{behind}", blanks);
  return h(
    "td",
    { class: ahead < behind && "behind", "--margin": Math.abs(ahead - behind) / met.length },
    h("a", { href: botLink(name, rival), "aria-label": label, title: label }, `${ahead}–${behind}`),
  );
}
