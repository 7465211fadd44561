/** The built-in games, and what house rules may be offered. */

import { _, pgettext } from "../lib/i18n.js";

export const GAMES = {
  paper: { title: _("Paper Battleship"), seats: 12, about: _("2 to 12 players, all on one grid.") },
  classic: {
    title: pgettext("game", "Classic"),
    seats: 2,
    about: _("Two players, one shot a turn."),
  },
  salvo: {
    title: pgettext("game", "Salvo"),
    seats: 2,
    about: _("Two players, a shot for each ship."),
  },
};

/** @param {string} base */
export const titleOf = (base) =>
  Object.entries(GAMES).find(([name]) => name === base)?.[1].title ?? base;

export const GRID_SIDES = Array.from({ length: 22 }, (_, index) => index + 5);
export const MAX_RULES_BYTES = 20_000;
