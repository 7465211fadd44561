/** What the coach's routes answer. */

/**
 * @typedef {object} Source a room's game, or a record
 * @property {import("../game/types.js").View} view
 * @property {(path: string) => Promise<any>} ask one of its routes, such as "/review"
 * @property {(round: number) => void} [showRound] in the replay, if there is one
 */

/**
 * @typedef {{places_left: number, places: string[], exact: boolean}} Places listed only if few
 * @typedef {{kind: string, text: string, cells: string[], places: string[]}} Step
 */

/**
 * @typedef {object} Verdict
 * @property {number} accuracy
 * @property {"best" | "good" | "loose" | "poor"} rating
 * @property {string | null} flaw
 */

/**
 * @typedef {object} Hint
 * @property {Record<string, number>} heat for each uncalled cell, the chance of a hit
 * @property {string[]} salvo
 * @property {number} expected hits
 * @property {string} reason
 * @property {string | null} player the opponent whom the reason speaks of
 * @property {Step[]} steps
 * @property {boolean} exact
 */

/**
 * @typedef {Played & Verdict} RoundReview
 *
 * @typedef {object} Played
 * @property {number} round
 * @property {string} player
 * @property {string[]} shots
 * @property {number} hits
 * @property {number} own_hits
 * @property {number} expected
 * @property {number} allowance
 * @property {string[]} strongest_salvo
 * @property {string[]} wasted
 * @property {string[]} overlooked
 * @property {Record<string, number>} unhit
 * @property {boolean} exact
 */

/**
 * @typedef {object} PlayerReview
 * @property {number} shots
 * @property {number} hits
 * @property {number} wasted
 * @property {number} expected
 * @property {number | null} accuracy
 * @property {number[]} key_rounds
 * @property {number} luck
 */

/**
 * @typedef {object} Review
 * @property {Record<string, PlayerReview>} players
 * @property {RoundReview[]} rounds
 * @property {number} fleet_cells
 * @property {boolean} exact
 */

export {};
