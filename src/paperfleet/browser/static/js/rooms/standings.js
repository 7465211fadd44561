/** A room's standings: for all time or a year, head to head, and game by game. */

import { botRank } from "../game/bots.js";
import { api } from "../lib/api.js";
import { button, iconButton } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { field, fill, h, select } from "../lib/dom.js";
import { isOneDevice } from "../lib/edition.js";
import { _, locale, pgettext } from "../lib/i18n.js";
import { showError } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { isolated, labelled, listing } from "../lib/words.js";
import { editResult } from "./paper-result.js";

/** @typedef {import("./session.js").Session} Session */
/**
 * @typedef {{name: string, games: number, wins: number, ties: number}} Standing
 * @typedef {{id: string, on_paper: boolean, date: string, players: string[], winners: string[], finished_by: Record<string, string>}} PastGame
 *
 * @typedef {object} Standings
 * @property {Standing[]} players
 * @property {{year: number, players: Standing[]}[]} years
 * @property {{players: string[], games: number, wins: number[], ties: number}[]} head_to_head
 * @property {PastGame[]} games
 */

const NONE_YET = _("No game has been finished in this room yet.");
const SHOWN_IN_BRIEF = 6;

/** @param {Session} session @returns {Promise<Standings>} */
const load = ({ path, viewpoint }) => api(`${path}/standings`, { token: viewpoint.token });

/**
 * Show them again whenever a result comes or goes, for as long as `element` is on the page.
 * @param {Session} session
 * @param {HTMLElement} element
 * @param {(standings: Standings) => void} show
 */
function keepFresh(session, element, show) {
  let asked = 0;
  session.listen(async (view, before) => {
    const hasEnded = view.status === "finished" && before.status !== "finished";
    if (!element.isConnected || (!hasEnded && view.results_version === before.results_version))
      return;
    const mine = ++asked;
    const standings = await load(session).catch(showError);
    if (standings && mine === asked) show(standings);
  });
}

/** @param {string[]} headings @param {[string, ...number[]][]} rows */
function scoreTable(headings, rows) {
  const row = (/** @type {[string, ...number[]]} */ [name, ...counts]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, name)),
      counts.map((count) => h("td", { class: count ? null : "muted" }, count)),
    );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h(
    "table",
    { class: "standings" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows.map(row)),
  );
}

/** @param {Standing[]} players */
const leagueTable = (players) =>
  scoreTable(
    [_("Player"), _("Games"), _("Wins"), _("Ties")],
    players.map(({ name, games, wins, ties }) => [name, games, wins, ties]),
  );

/** The leaders, for the lobby. @param {Session} session */
export function standingsInBrief(session) {
  const [leaders, error] = [h("div"), h("p", { class: "error", role: "alert" })];
  const show = (/** @type {Standings} */ { players }) =>
    fill(leaders, players.length ? leagueTable(players.slice(0, SHOWN_IN_BRIEF)) : NONE_YET);
  load(session).then(show, (refusal) => showError(refusal, error));
  keepFresh(session, leaders, show);
  const more = button(_("All standings and past games"), () => openStandings(session), {
    kind: "small",
  });
  return h("div", { class: "stack tight" }, leaders, error, h("div", null, more));
}

/** @param {Session} session */
export async function openStandings(session) {
  const [content, hasChanged] = [h("div", { class: "stack" }), changeDetector()];
  const mayEnter = session.view.member?.host && !isOneDevice;

  /** @param {Standings} standings */
  function show(standings) {
    // An answer and an event both bring a change, and drawing it again would undo a choice of year.
    if (!hasChanged(standings)) return;
    /** @param {PastGame} [game] */
    const edit = (game) => editResult(session, standings, game, show);
    fill(
      content,
      standings.games.length
        ? [byYear(standings), headToHead(standings, session.view.member?.name)]
        : h("p", null, NONE_YET),
      mayEnter && button(_("Add a game on paper"), () => edit(), { icon: "pencil" }),
      standings.games.length > 0 && pastGames(standings.games, mayEnter ? edit : null),
    );
  }

  show(await load(session));
  openDialog(_("Standings"), content);
  keepFresh(session, content, show);
}

/**
 * A list to choose from, and what goes with the choice.
 * @param {string} label
 * @param {string[]} choices
 * @param {string | undefined} first
 * @param {(choice: string) => HTMLElement} contentFor
 */
function switchable(label, choices, first, contentFor) {
  const holder = h("div");
  const draw = () => fill(holder, contentFor(list.value));
  const list = select(
    choices.map((choice) => [choice, choice]),
    first ?? "",
    { onchange: draw },
  );
  draw();
  return h("section", { class: "stack tight switchable" }, field(label, list), holder);
}

/** @param {Standings} standings */
function byYear({ players, years }) {
  const choices = [_("All years"), ...years.map(({ year }) => String(year))];
  return switchable(_("Year"), choices, choices[0], (chosen) =>
    leagueTable(years.find(({ year }) => String(year) === chosen)?.players ?? players),
  );
}

/** @param {Standings} standings @param {string | undefined} me */
function headToHead({ players, head_to_head }, me) {
  const names = players.map(({ name }) => name);
  return switchable(_("Head to head"), names, me, (name) => {
    const pairs = head_to_head.filter((pair) => pair.players.includes(name));
    return scoreTable(
      [
        pgettext("heading over opponents", "Against"),
        _("Games"),
        pgettext("how many games", "Won"),
        pgettext("how many games", "Lost"),
        pgettext("how many games", "Tied"),
      ],
      pairs.map(({ players, games, wins, ties }) => {
        const side = players.indexOf(name);
        return [players[1 - side] ?? "", games, wins[side] ?? 0, wins[1 - side] ?? 0, ties];
      }),
    );
  });
}

/** @param {PastGame[]} games @param {((game: PastGame) => unknown) | null} edit */
function pastGames(games, edit) {
  const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });

  /** @param {PastGame} game */
  function row(game) {
    const { id, on_paper, players, winners } = game;
    const [best, day] = [listing(winners.map(isolated)), dates.format(new Date(game.date))];
    const outcome =
      winners.length > 1
        ? _("{players} tied", { players: best })
        : _("{player} won", { player: best });
    const everyone = listing(players.map(isolated));
    const about = on_paper
      ? _("{day}, on paper: {players}", { day, players: everyone })
      : labelled(day, everyone);
    const bots = Object.entries(game.finished_by).map(([player, bot]) =>
      h(
        "small",
        null,
        _("The {bot} bot finished it for {player}.", {
          bot: botRank(bot),
          player: isolated(player),
        }),
      ),
    );
    const words = h(
      "span",
      { class: "grow" },
      h("b", null, outcome),
      h("small", null, about),
      bots,
    );
    const control = on_paper
      ? edit && iconButton("pencil", _("Correct the game of {day}", { day }), () => edit(game))
      : h(
          "a",
          { class: "button small", href: `/g/${id}?replay` },
          pgettext("watch a past game", "Replay"),
        );
    return h("li", null, words, control);
  }

  const list = h("ul", { class: "ruled past-games" }, games.map(row));
  return h("section", null, h("h3", null, _("Past games")), list);
}
