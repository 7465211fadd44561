/** The shapes that the companion stores, and shares with the server. */

/**
 * @typedef {import("../game/types.js").Fleet} Fleet
 * @typedef {import("../game/types.js").Round} Round
 *
 * @typedef {Required<Pick<Round, "shots" | "hits" | "sunk" | "counts" | "cells">> & {typed?: string}} Draft
 * @typedef {Omit<Round, "round"> & {kind: "round"}} RoundMove
 * @typedef {RoundMove | {kind: "resignation", player: string} | {kind: "tie"}} Move
 *
 * @typedef {object} Notebook all that was entered; the server works out the rest
 * @property {import("../game/types.js").Rules} rules
 * @property {string[]} players
 * @property {string} me
 * @property {Record<string, Fleet>} fleets
 * @property {Record<string, string>} seals
 * @property {Record<string, string>} keys
 * @property {Move[]} moves
 *
 * @typedef {object} StoredGame a game as this browser stores it
 * @property {Notebook} notebook
 * @property {Draft} draft the next round, so far
 * @property {{at: number, draft: Draft} | null} correction of the move at this index
 * @property {{fleet: Fleet | null} | null} placing while the fleet is being entered
 * @property {string | null} [lines] Seal, Fleet and Key lines that are being typed
 * @property {boolean} hints
 * @property {number} seen epoch seconds
 *
 * @typedef {object} Checks
 * @property {string[]} targets who must report on the next round
 * @property {number} played how many of the moves can be played
 * @property {{code: string, message: string} | null} fault why the next one can't
 * @property {Record<string, string[]>} revealed each player's Seal, Fleet and Key lines
 * @property {string[]} verdicts on the seals and the revealed fleets
 * @property {{player: string, round: number, message: string}[]} false_reports
 * @typedef {import("../game/types.js").View & Checks} Sheet
 *
 * @typedef {{player: string, since: number, message: string, reason: string, suspects: number[]}} Doubt
 */

export {};
