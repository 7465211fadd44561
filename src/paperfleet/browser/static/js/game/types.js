/**
 * What the server sends; docs/http-api.md explains each key.
 *
 * @typedef {Record<string, string>} Fleet
 *
 * @typedef {object} Rules
 * @property {"paper" | "classic" | "salvo"} base
 * @property {string} grid
 * @property {{name: string, length: number, shots: number}[]} ships
 * @property {"ships" | number} shots
 * @property {boolean} diagonals
 * @property {boolean} touching
 * @property {"ship" | "count" | "cell"} reports
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {number} seat
 * @property {boolean} host
 * @property {string | null} bot
 * @property {string | null} [finished_by] the bot that took over a person's seat, and kept it
 * @property {boolean} placed
 * @property {boolean} by_mail
 * @property {boolean} pencil has no phone, so the host calls their shots
 * @property {"in" | "sunk" | "resigned"} state
 * @property {number} shots
 * @property {string[]} afloat
 *
 * @typedef {object} Round
 * @property {number} round
 * @property {string} player
 * @property {string[]} shots
 * @property {string} [called_by] who entered them, for a player with only a pencil
 * @property {Record<string, Record<string, number>>} hits
 * @property {Record<string, string[]>} sunk
 * @property {Record<string, number>} [counts]
 * @property {Record<string, Record<string, string>>} [cells]
 *
 * @typedef {object} Options
 * @property {boolean} hints
 * @property {number | null} days_per_turn
 * @property {boolean} deadline
 * @property {number} bot_pause
 * @property {boolean} remarks
 *
 * @typedef {{id: number, kind: string, text: string, after_round: number}} Notice
 * @typedef {{player: string, text: string, after_round: number}} Remark
 *
 * @typedef {object} View
 * @property {string} code
 * @property {string} room the code that lasts from game to game
 * @property {number} version
 * @property {"lobby" | "playing" | "finished"} status
 * @property {string | null} turn
 * @property {number | null} allowance
 * @property {string[]} winners
 * @property {Record<string, number>} [places] once it is over
 * @property {number | null} next_round
 * @property {Rules} rules
 * @property {Player[]} players
 * @property {Options} options
 * @property {boolean} hints_allowed
 * @property {number | null} due_at
 * @property {string} [rules_summary] of a hosted game
 * @property {Notice[]} notices
 * @property {Remark[]} remarks
 * @property {string | null} stand_in
 * @property {boolean} by_resignation
 * @property {{turns: number, suggested_grid: string | null, suggested_turns: number | null} | null} forecast
 * @property {{name: string, seat: number, host: boolean, pencil: boolean, needs_link?: boolean}[]} sitting_out
 * @property {string | null} [former_host] who can take the role back from an elected host
 * @property {boolean} [election] the host has been away for a whole game
 * @property {number} [results_version]
 * @property {number} [remarks_made] with those that `remarks` has no more room for
 * @property {string | null} [second_table]
 * @property {string | null} rematch
 * @property {Round[]} rounds
 * @property {{name: string, seat: number, host: boolean, fleet: Fleet | null}} [you]
 * @property {{name: string, seat: number, host: boolean, stand_in: boolean, away: boolean, pencil: boolean}} [member]
 *   anyone with a token, even one who sits this game out
 * @property {Record<string, Fleet>} [fleets]
 */

export {};
