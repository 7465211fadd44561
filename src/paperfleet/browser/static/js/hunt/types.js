/** The shapes that the hunt's page shares with the server. */

/** @typedef {"miss" | "hit" | "found" | "missing" | "sank" | "won" | "clue"} Kind */

/**
 * @typedef {object} Entry
 * @property {Kind} kind
 * @property {string | null} cell
 * @property {string | null} ship
 * @property {string} card
 * @property {string} note
 */

/** @typedef {Entry & {id: string, edition?: number, published?: boolean}} Saved */
/** @typedef {{id: string, entry: Entry | null, replaces: string[]}} Edit */
/** @typedef {{lat: number, lon: number, text: string}} Position */
/** @typedef {{code: string, name: string, position: Position, status?: string}} Cache */
/** @typedef {{message: string, places: string[], bare?: {id: string, card: string}}} Problem `bare` is an entry's card, if the rest of it is only a remark */
/** What is typed into a place's dialog, and not yet saved. @typedef {{ship?: string, card?: string, note?: string}} Draft */
/** @typedef {Record<string, Draft>} Drafts */

/**
 * @typedef {object} Assembly
 * @property {Position | null} position
 * @property {string} progress
 * @property {string} lacking
 * @property {string} [wanted] the newer cards that the set lacks, after a move
 * @property {string[]} [unused] sentences that quote the remarks passed over on its cards
 * @property {Position[]} [choices] what it may be, where ".47" leaves that open
 * @property {Position | null} [former] where it was found, if it has moved since
 * @property {boolean} [visit_again] it is sunk, but the final may need its card read again
 */

/**
 * The hunt, as the server last told it. A stored view may lack the optional keys.
 * @typedef {object} View
 * @property {number} version
 * @property {string} title
 * @property {string} grid
 * @property {{name: string, length: number}[]} ships
 * @property {boolean} has_final
 * @property {string | null} series
 * @property {string[]} header the first lines of its log
 * @property {boolean} [touching]
 * @property {boolean} [diagonals]
 * @property {boolean} [checker] whether its series checks positions
 * @property {boolean} [series_gone]
 * @property {Record<string, number>} [editions] of each target that has moved
 * @property {Record<string, Cache>} caches by cell
 * @property {Cache[]} [mysteries]
 * @property {Saved[]} entries
 * @property {Record<string, Assembly>} targets by ship
 * @property {Assembly} final
 * @property {Record<string, string[]>} [titles] each ship's, in every language
 * @property {Record<string, number> | null} odds null if no fleet fits
 * @property {boolean} [exact] false if the odds are estimates
 * @property {string[]} [to_read_again] the hits whose cards a move may have changed
 * @property {Problem[]} problems
 * @property {string[]} notes
 */

/**
 * @typedef {object} Outing
 * @property {{cell: string, name: string, lat: number, lon: number, chance: number, metres: number, again?: boolean}[]} stops
 * @property {string[]} [known] the ids of the entries that its stops had when it was planned
 * @property {{lat: number, lon: number}} start
 * @property {{lat: number, lon: number} | null} finish
 * @property {number} metres
 * @property {number} expected_cards
 * @property {{cell: string, status: string}[]} [left_out]
 * @property {{code?: string, message: string, position?: string, words?: string[]}[]} [warnings]
 * @property {string} map SVG
 * @property {string} gpx
 */

/** @typedef {{start: string, count: number, favour: string, roundTrip: boolean}} OutingOptions */

/**
 * All that this browser keeps of one hunt.
 * @typedef {object} StoredHunt
 * @property {View | null} view
 * @property {Edit[]} pending not yet acknowledged by the server
 * @property {Outing | null} outing
 * @property {OutingOptions | null} wishes
 * @property {{view: View, edits: string[]} | null} [preview] worked out here, with those unsent edits
 * @property {string} [language] of the sentences in the preview, or else in the view
 * @property {number[][][]} [trails] the hunter's own
 * @property {Record<string, string>} [notes] about places that have no entry yet
 * @property {import("./changes.js").Seen} [seen]
 * @property {string} [signed] the name that was put on the series' board
 */

export {};
