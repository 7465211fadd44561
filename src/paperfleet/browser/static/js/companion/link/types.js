/** The shapes of a game by link. */

/**
 * @typedef {import("../../game/types.js").Rules} Rules
 * @typedef {"invited" | "firing" | "waiting" | "unchecked" | "checked"} Stage
 *
 * @typedef {object} Side one player's secrets and every link so far; only the rules read it
 * @property {string} me
 * @property {boolean} is_guest
 * @property {import("../../game/types.js").Fleet} fleet
 * @property {string} key
 * @property {string[]} links
 *
 * @typedef {import("../../game/types.js").View & {in_flight: string[], verdicts: string[], cheats: string[]}} Sheet
 *
 * @typedef {object} LinkGame what the rules say of a side
 * @property {string} id under which this browser stores it
 * @property {Side} side
 * @property {Rules["base"]} base
 * @property {string | null} opponent
 * @property {Stage} stage
 * @property {string | null} link the code that the opponent needs
 * @property {Sheet | null} sheet once there is an opponent
 *
 * @typedef {object} StoredGame
 * @property {Side} side
 * @property {Rules["base"]} base
 * @property {string | null} opponent
 * @property {Stage} stage
 * @property {import("../../game/results.js").Outcome} [outcome] once both fleets are checked
 * @property {boolean} unsent whether its link has yet to be shared or copied
 * @property {import("../shots-form.js").Shots} draft
 * @property {import("../../widgets/pencil.js").Pencilled} [pencil]
 * @property {number} seen epoch seconds
 *
 * @typedef {{name: string, rules: Rules}} Invitation
 */

export {};
