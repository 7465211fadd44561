/** The review of a game: the rounds that mattered most, accuracy and luck, charts, every round. */

import { button } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { wholePercent } from "../lib/percent.js";
import { isolated, number } from "../lib/words.js";
import { chartKey, lineChart } from "./chart.js";
import { openRetry } from "./retry.js";
import { gradeBadge, openRound } from "./round.js";
import { waiting } from "./waiting.js";

/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").PlayerReview} PlayerReview */
/** @typedef {import("./types.js").RoundReview} RoundReview */

/** @param {Source} source @param {HTMLElement} section holds the heading, and gets the review */
export async function showReview(source, section) {
  const sign = section.appendChild(waiting(_("Going through the rounds…")));
  /** @type {Review} */
  const review = await source.ask("/review").finally(() => sign.remove());
  const { you, winners } = source.view;
  const names = source.view.players.map(({ name }) => name);
  const players = new Map(Object.entries(review.players));
  const body = h("div", { class: "stack" });

  /** @param {string} chosen */
  function draw(chosen) {
    const did = players.get(chosen);
    const rounds = review.rounds.filter(({ player }) => player === chosen);
    const others = names.filter((name) => name !== chosen);
    fill(
      body,
      playerChooser(names, chosen, draw),
      did && rounds.length > 0 && keyRounds(source, review, did),
      scoreTable(names, players, chosen),
      did && summary(isolated(chosen), did),
      !review.exact && h("p", { class: "small muted" }, _("Some of these figures are estimates.")),
      h(
        "div",
        { class: "card stack tight" },
        chartKey(chosen, others.length > 1 ? _("The others") : others.join()),
        charts(review, names, chosen),
      ),
      rounds.length > 0 && roundList(rounds, (index) => openRound(source, rounds, index)),
    );
  }

  // Someone who looks on most likely wants to know why a game was lost.
  draw(you?.name ?? names.find((name) => !winners.includes(name)) ?? names[0] ?? "");
  const heading = section.querySelector("h2");
  fill(section, heading, body);
  heading?.focus({ preventScroll: true });
  section.scrollIntoView({ block: "start" });
}

/** @param {number} value @param {number} digits */
function signed(value, digits) {
  const size = number(Math.abs(value), digits);
  return size !== number(0, digits) ? `${value > 0 ? "+" : "−"}${size}` : size;
}

/** @param {string[]} names @param {string} chosen @param {(name: string) => void} choose */
function playerChooser(names, chosen, choose) {
  const buttons = names.map((name) => {
    const props = { type: "button", "aria-pressed": name === chosen, "data-key": `of ${name}` };
    return h("button", { ...props, class: "hand clipped", onclick: () => choose(name) }, name);
  });
  const props = {
    class: "review-players row",
    role: "group",
    "aria-label": _("Whose play to review"),
  };
  return h("div", props, buttons);
}

/** @param {Source} source @param {Review} review @param {PlayerReview} did */
function keyRounds(source, review, did) {
  const rounds = did.key_rounds.flatMap((round) => review.rounds[round - 1] ?? []);
  if (!rounds.length)
    return h("p", { class: "note" }, _("Every salvo was about as strong as any we know."));
  const items = rounds.map(({ round, accuracy, flaw }, index) => {
    const id = `key-round-${round}`;
    const title = h(
      "b",
      null,
      _("Round {round}: accuracy {accuracy}.", { round, accuracy: wholePercent(accuracy) }),
    );
    const retry = () => openRetry(source, rounds, index);
    return h(
      "li",
      null,
      h("p", { id, class: "grow" }, title, " ", flaw),
      button(_("Try again"), retry, { kind: "small primary", "aria-describedby": id }),
    );
  });
  return h(
    "div",
    { class: "stack tight" },
    h(
      "h3",
      null,
      ngettext("The round that mattered most", "The rounds that mattered most", items.length),
    ),
    h("ol", { class: "key-rounds ruled" }, items),
  );
}

/** @param {string[]} names @param {Map<string, PlayerReview>} players @param {string} chosen */
function scoreTable(names, players, chosen) {
  const rows = names.map((name) => {
    const { accuracy = null, luck = 0, hits = 0 } = players.get(name) ?? {};
    const figures = [accuracy === null ? "–" : wholePercent(accuracy), hits, signed(luck, 1)];
    return h(
      "tr",
      { class: name === chosen && "chosen" },
      h("th", { scope: "row" }, h("bdi", { class: "clipped" }, name)),
      figures.map((figure) => h("td", null, figure)),
    );
  });
  const headings = [_("Player"), _("Accuracy"), _("Hits"), _("Luck")];
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h(
    "table",
    { class: "review-scores" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows),
  );
}

const shotCount = (/** @type {number} */ count) => ngettext("{count} shot", "{count} shots", count);
const hitCount = (/** @type {number} */ count) => ngettext("{count} hit", "{count} hits", count);

/** @param {string} player @param {PlayerReview} did */
function summary(player, { shots, hits, expected, luck, wasted }) {
  if (!shots) return h("p", null, _("{player} never fired.", { player }));
  const sentences = [
    _("{player} fired {shots} and made {hits}.", {
      player,
      shots: shotCount(shots),
      hits: hitCount(hits),
    }),
    _("With average luck, the same shots make {hits} hits, so luck is {luck}.", {
      hits: number(expected, 1),
      luck: signed(luck, 1),
    }),
    wasted > 0 &&
      ngettext(
        "{player} wasted {count} shot where no opponent’s ship could be.",
        "{player} wasted {count} shots where no opponent’s ship could be.",
        wasted,
        { player },
      ),
  ];
  const meaning = _(
    "Accuracy is how near the salvos came to the strongest, on what the player knew at the time.",
  );
  return [
    h("p", null, sentences.filter(Boolean).join(" ")),
    h("p", { class: "small muted" }, meaning),
  ];
}

/** @param {Review} review @param {string[]} names @param {string} chosen */
function charts({ rounds, fleet_cells: cells }, names, chosen) {
  const unhit = names.map((name) => [cells, ...rounds.map((played) => played.unhit[name] ?? 0)]);
  const luck = names.map((name) => {
    let total = 0;
    const totals = rounds.map(({ player, hits, expected }) => {
      if (player === name) total += hits - expected;
      return total;
    });
    return [0, ...totals];
  });
  const reach = Math.ceil(Math.max(1, ...luck.flat().map(Math.abs)));
  const byName = (/** @type {number[][]} */ lines) =>
    new Map(names.map((name, seat) => [name, lines[seat] ?? []]));
  return [
    lineChart({
      title: _("Ships’ cells not yet hit"),
      lines: byName(unhit),
      chosen,
      ticks: [...new Set([0, Math.round(cells / 2), cells])],
      format: String,
    }),
    lineChart({
      title: _("Luck, in hits"),
      lines: byName(luck),
      chosen,
      ticks: [-reach, 0, reach],
      format: (value) => signed(value, Number.isInteger(value) ? 0 : 1),
    }),
  ];
}

/** @param {RoundReview[]} rounds @param {(index: number) => unknown} open */
function roundList(rounds, open) {
  const items = rounds.map((played, index) =>
    h(
      "li",
      null,
      h(
        "button",
        { type: "button", onclick: action(() => open(index)) },
        h("span", { class: "visually-hidden" }, _("Round {round}", { round: played.round })),
        h("span", { class: "round-number", "aria-hidden": true }, played.round),
        h(
          "span",
          { class: "grow" },
          ` ${_("Accuracy {accuracy}", { accuracy: wholePercent(played.accuracy) })} `,
          h("small", null, `${shotCount(played.shots.length)}, ${hitCount(played.hits)} `),
        ),
        gradeBadge(played),
      ),
    ),
  );
  return h(
    "div",
    { class: "stack tight" },
    h("h3", null, _("Round by round")),
    h("p", { class: "small muted" }, _("Open a round to see the odds as they stood.")),
    h("ol", { class: "review-rounds ruled" }, items),
  );
}
