/** The built-in bots. A test holds this list to the one in `bots/__init__.py`. */

import { _, language, pgettext } from "../lib/i18n.js";
import { capitalised } from "../lib/words.js";

/**
 * Weakest first.
 * @type {Record<string, {rank: string, strength: string, about: string}>}
 */
export const BOTS = {
  cadet: {
    rank: pgettext("a bot", "cadet"),
    strength: pgettext("a bot is", "Easy"),
    about: _("Easy. Plays like a beginner."),
  },
  captain: {
    rank: pgettext("a bot", "captain"),
    strength: pgettext("a bot is", "Hard"),
    about: _("Hard. Fires at the likeliest cells."),
  },
  admiral: {
    rank: pgettext("a bot", "admiral"),
    strength: pgettext("a bot is", "Harder"),
    about: _("Harder. Plans the whole salvo."),
  },
  "fleet-admiral": {
    rank: pgettext("a bot", "fleet admiral"),
    strength: pgettext("a bot is", "Hardest"),
    about: _("Hardest. Knows the tricks."),
  },
};

/** Within a sentence, like "fleet admiral". @param {string} bot */
export const botRank = (bot) => BOTS[bot]?.rank ?? bot;

/** What it is called at a table, like "Fleet Admiral". @param {string} bot */
export const botTitle = (bot) =>
  language === "en"
    ? botRank(bot).split(" ").map(capitalised).join(" ")
    : capitalised(botRank(bot));

/** @param {string} bot @returns {string | undefined} the next stronger one */
export const botAbove = (bot) => Object.keys(BOTS).find((_bot, at, all) => all[at - 1] === bot);
