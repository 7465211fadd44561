/** The built-in bots. A test holds this list to the one in `bots/__init__.py`. */

import { _, pgettext } from "../lib/i18n.js";
import { capitalised } from "../lib/words.js";

/**
 * Weakest first.
 * @type {Record<string, {strength: string, about: string}>}
 */
export const BOTS = {
  cadet: { strength: pgettext("a bot is", "Easy"), about: _("Easy. Plays like a beginner.") },
  captain: {
    strength: pgettext("a bot is", "Hard"),
    about: _("Hard. Fires at the likeliest cells."),
  },
  admiral: {
    strength: pgettext("a bot is", "Harder"),
    about: _("Harder. Plans the whole salvo."),
  },
  "fleet-admiral": {
    strength: pgettext("a bot is", "Hardest"),
    about: _("Hardest. Knows the tricks."),
  },
};

/** What it is called at a table, like "Fleet Admiral". @param {string} bot */
export const botTitle = (bot) => bot.split("-").map(capitalised).join(" ");

/** @param {string} bot @returns {string | undefined} the next stronger one */
export const botAbove = (bot) => Object.keys(BOTS).find((_bot, at, all) => all[at - 1] === bot);
