/** The shapes that the owner's pages share with the server. */

/**
 * @typedef {object} Details
 * @property {string} description
 * @property {string} hint
 * @property {string} container
 * @property {number | null} difficulty
 * @property {number | null} terrain
 */

/**
 * A cell's cache, or a mystery, as its owner sees it.
 * @typedef {object} Place
 * @property {string} name its listing's
 * @property {Details} details
 * @property {string} stage on the checklist
 * @property {string} position
 * @property {number} lat
 * @property {number} lon
 * @property {number | null} spot its container's number in the draft
 * @property {{cache: string, ship: string, text: string} | null} card
 * @property {string} label as the owner's draft or file calls it
 * @property {boolean} [retired]
 * @property {string} [posted] a mystery's false position
 * @property {string} [away] from the true one
 * @property {string} [one_short] what is left to search, one card short
 */

/**
 * @typedef {object} Described
 * @property {string} series the text of series.json
 * @property {string} title
 * @property {string} mark in its caches' codes
 * @property {string} grid
 * @property {"digits" | "sums"} split
 * @property {string} paper
 * @property {string} language of its files
 * @property {Record<string, string>} fleet
 * @property {string[]} mysteries
 * @property {Record<string, Place>} places
 * @property {string[]} warnings
 * @property {string[]} reminders the warnings that no change is the cause of
 * @property {string} caution
 * @property {string} private_link if its file had one
 * @property {string} progress through the checklist
 * @property {string[]} changes as hunters are told of them
 */

/** @typedef {{steps: string[], to_print: string[], after: Described, base: string}} Change */
/** @typedef {{grid: string, ships: {name: string, length: number}[], targets: string[]}} SeriesRules */

export {};
