/** The draft that is open. Each change is made to the stored copy, so two tabs lose nothing. */

import { rounded } from "./ground.js";
import { storeDraft, storedDraft } from "./storage.js";

/** @typedef {import("./storage.js").Draft} Draft */
/** @typedef {import("./storage.js").Spot} Spot */

export class OpenDraft {
  /** @type {number | null} */
  picked = null;
  /** Whether it is picked only because it was just hidden, and so is not the next to hide. */
  isJustHidden = false;
  /** Each changed spot as it was before; null if it was new. @type {[number, Spot | null][]} */
  undoable = [];
  onChange = () => {};

  /** @param {string} key @param {Draft} draft */
  constructor(key, draft) {
    this.key = key;
    this.draft = draft;
  }

  get pickedSpot() {
    return this.draft.spots.find((spot) => spot.number === this.picked);
  }

  /** Take up what another tab has changed. */
  reload() {
    this.draft = storedDraft(this.key) ?? this.draft;
    return this.draft;
  }

  /** @param {number | null} number */
  pick(number) {
    this.picked = number;
    this.isJustHidden = false;
    this.onChange();
  }

  /** @param {Pick<Partial<Draft>, "title" | "has_final" | "final">} choices */
  choose(choices) {
    storeDraft(this.key, { ...this.reload(), ...choices, version: 2 });
    this.reload();
    this.onChange();
  }

  nextNumber() {
    return Math.max(0, ...this.reload().spots.map((spot) => spot.number)) + 1;
  }

  /** Add, change or (with null) remove a spot. @param {number} number @param {Spot | null} spot */
  put(number, spot) {
    this.undoable.push([number, this.reload().spots.find((one) => one.number === number) ?? null]);
    this.#store(number, spot && { ...spot, ...rounded(spot) });
  }

  undo() {
    const last = this.undoable.pop();
    if (last) this.#store(...last);
  }

  /** @param {number} number @param {Spot | null} spot */
  #store(number, spot) {
    const rest = this.reload().spots.filter((one) => one.number !== number);
    const spots = (spot ? [...rest, spot] : rest).sort((one, other) => one.number - other.number);
    this.draft = { ...this.draft, spots };
    if (this.draft.final === number && !spot?.mystery) this.draft.final = null;
    storeDraft(this.key, this.draft);
    this.pick(spot && number);
  }
}
