/** What saving and restoring share. */

/**
 * Each entry's stored text. The name of one that the engine keeps starts with "engine/".
 * @typedef {Map<string, string>} Entries
 *
 * @typedef {object} Layout how the things of one kind lie in entries
 * @property {(name: string) => boolean} owns
 * @property {(name: string, data: any) => [id: string, thing: any][]} split throws if it can't
 * @property {(things: [id: string, thing: any][]) => [name: string, data: any][]} gather
 * @property {(one: any, other: any) => any} [combine] the parts of one thing, from several entries
 *
 * @typedef {object} Kind
 * @property {Layout} layout
 * @property {number} [version] the newest that its entries may have; 1 if left out
 * @property {unknown} shape what a thing must fit: see `fits`
 * @property {(thing: any, id: string) => Promise<unknown>} [open] asks the rules, which may refuse
 * @property {(mine: any, theirs: any) => any} join one thing with all that the device's and the
 *   copy's hold, or `undefined` for a conflict. It may be a promise.
 * @property {(thing: any, id: string) => string} [title] needed if it can conflict
 * @property {(thing: any) => string | Promise<string>} [progress] how far it has got, and when
 * @property {boolean} [keepsBoth] whether it can be kept twice. Its id is random, and of even length.
 * @property {(mine: any, theirs: any) => boolean} [isSame] if its id doesn't tell
 * @property {(thing: any) => string[]} [ids] by which other things name it, if more than its id
 * @property {(thing: any, rename: (id: string) => string, copy: Things) => Promise<[string, string][]>} [alsoRenamed]
 * @property {boolean} [isAttached] whether it is renamed or dropped with the thing that it names
 *
 * @typedef {Map<Kind, Map<string, any>>} Things by kind, then by id
 * @typedef {"both" | "device" | "copy"} Choice
 * @typedef {{key: string, kind: Kind, id: string, mine: any, theirs: any}} Conflict
 */

export {};
