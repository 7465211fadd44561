/** The host's form for the result of a game played on paper. */

import { button } from "../lib/buttons.js";
import { ask, openDialog } from "../lib/dialog.js";
import { field, h, select } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { randomId } from "../lib/storage.js";

/** @typedef {import("./standings.js").Standings} Standings */

/** @type {[string, string][]} */
const PARTS = [
  ["absent", _("Didn’t play")],
  ["played", pgettext("a person, in a game", "Played")],
  ["won", _("Won or tied")],
];

/**
 * @param {import("./session.js").Session} session
 * @param {Standings} standings
 * @param {import("./standings.js").PastGame | undefined} game the one to correct
 * @param {(standings: Standings) => void} show
 */
export function editResult(session, standings, game, show) {
  const { players, sitting_out } = session.view;
  const seated = players.filter(({ bot }) => !bot).map(({ name }) => name);
  const bots = players.filter(({ bot }) => bot).map(({ name }) => name);
  const known = [...sitting_out, ...standings.players].map(({ name }) => name);
  const took = game?.players ?? seated;
  const names = new Set([...took, ...seated, ...known.filter((name) => !bots.includes(name))]);
  // The id is chosen here, so that sending the form twice makes one result.
  const route = `/results/${game?.id ?? randomId()}`;
  const date = h("input", { type: "date", value: game?.date ?? today(), required: true });
  const newcomer = h("input", { dir: "auto", autocomplete: "off", onkeydown: addOnEnter });
  const [list, error] = [
    h("div", { class: "entrants" }),
    h("p", { class: "error", role: "alert" }),
  ];
  /** @type {Map<string, HTMLSelectElement>} */
  const parts = new Map();

  /** @param {string} name @param {string} part */
  function addRow(name, part) {
    const chooser = select(PARTS, part);
    parts.set(name, chooser);
    list.append(field(name, chooser));
  }

  function addNewcomer() {
    const name = newcomer.value.trim();
    const listed = parts.get(name);
    if (listed?.value === "absent") listed.value = "played";
    if (name && !listed) addRow(name, "played");
    newcomer.value = "";
  }

  /** @param {KeyboardEvent} event */
  function addOnEnter(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addNewcomer();
  }

  async function save() {
    addNewcomer();
    const those = (/** @type {string[]} */ ...wanted) =>
      [...parts].filter(([, { value }]) => wanted.includes(value)).map(([name]) => name);
    const body = { players: those("played", "won"), winners: those("won"), date: date.value };
    show(await session.call("PUT", route, body));
    dialog.close();
  }

  async function remove() {
    if (!(await ask({ title: _("Remove this result?"), yes: _("Remove"), danger: true }))) return;
    show(await session.call("DELETE", route));
    dialog.close();
  }

  for (const name of names)
    addRow(name, game?.winners.includes(name) ? "won" : took.includes(name) ? "played" : "absent");
  const form = h(
    "form",
    { class: "stack", onsubmit: action(save, error) },
    field(_("Date"), date),
    list,
    h(
      "div",
      { class: "field-and-button" },
      field(_("Someone else"), newcomer),
      button(_("Add"), addNewcomer),
    ),
    error,
    h(
      "div",
      { class: "row end" },
      game && button(_("Remove the result"), remove, { kind: "quiet red" }),
      h("button", { class: "button primary" }, _("Save")),
    ),
  );
  const dialog = openDialog(_("A game on paper"), form);
}

/** The day here, as a date input writes it. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
