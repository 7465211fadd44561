/**
 * What the puzzles' routes answer, and what the browser keeps.
 *
 * @typedef {object} Step
 * @property {string} kind
 * @property {string} ship
 * @property {string} text
 * @property {string[]} cells that the sentence points at
 * @property {string[]} places left for the ship, such as "A1-A4", if they are few
 *
 * @typedef {object} Puzzle
 * @property {string} grid
 * @property {boolean} diagonals
 * @property {Record<string, number>} ships their lengths
 * @property {{shots: string[], hits: Record<string, number>}[]} rounds
 * @property {Record<string, string>} solution
 * @property {Step[]} steps
 * @property {string} [task] in a lesson
 * @property {string} [moral] in a lesson
 *
 * @typedef {object} Progress
 * @property {Record<string, string>} fleet the ships laid so far
 * @property {number[]} steps the places, in the puzzle's list, of those that were shown
 * @property {number} wrong checks that failed
 * @property {boolean} solved
 * @property {number} [seconds] for which it has been in sight, unsolved
 * @property {boolean} [late] a day's puzzle that was solved too late for the streak
 */

export {};
