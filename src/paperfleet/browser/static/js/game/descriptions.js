/** The built-in games, and what house rules may be offered. */

import { _, pgettext } from "../lib/i18n.js";

export const GAMES = {
  paper: {
    title: _("Paper Battleship"),
    seats: 12,
    about: _("2 to 12 players share one grid. You hear which ship you hit, but not where."),
  },
  classic: {
    title: pgettext("game", "Classic"),
    seats: 2,
    about: _("The one you know: two players, one shot a turn, hit or miss."),
  },
  salvo: {
    title: pgettext("game", "Salvo"),
    seats: 2,
    about: _("Two players, and faster: a shot each turn for every ship you have left."),
  },
};

/** @param {string} base */
export const titleOf = (base) =>
  Object.entries(GAMES).find(([name]) => name === base)?.[1].title ?? base;

export const GRID_SIDES = Array.from({ length: 22 }, (_, index) => index + 5);
export const MAX_RULES_BYTES = 20_000;
