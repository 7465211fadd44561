/** The dialogs in which a hunter enters or corrects a cache, a mystery or a formula. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { percent } from "../lib/percent.js";
import { capitalised } from "../lib/words.js";
import { assemble } from "./cards.js";
import { coordinates, mapLink } from "./controls.js";
import { dialogFor } from "./dialog.js";
import { entryOf, oneLine, partsOf, placeOf, targetHeading, targetTitle } from "./entries.js";
import { otherShipOn, titlesTable } from "./foreign-cards.js";
import { cardPad, EDITION_WORDS, SUM_WORDS } from "./keypad.js";
import { leadingTo } from "./status.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./status.js").Status} Status */
/** @typedef {ReturnType<typeof dialogFor>} EntryDialog */

/** @type {Record<string, string>} */
const CLOSED = { disabled: _("Its listing is disabled."), archived: _("Its listing is archived.") };

/**
 * Resolves when the dialog closes, to whether anything was saved.
 * @param {import("./state.js").SyncedHunt} hunt
 * @param {Status} status
 * @param {string} place
 * @param {boolean} [followsAnother] whether it opens as another closes
 * @returns {Promise<boolean>}
 */
export function record(hunt, status, place, followsAnother = false) {
  const { kind, ship } = partsOf(place);
  const entryDialog = dialogFor(hunt, status, place);
  const body = kind ? mysteryForm(entryDialog, kind, ship) : cellForm(entryDialog);
  return entryDialog.open(body, followsAnother);
}

/** "" for a hit on a ship that isn't known. @param {Entry} [entry] */
const shipOfHit = (entry) => (entry?.kind === "hit" ? (entry.ship ?? "") : undefined);

/** @param {EntryDialog} entryDialog */
function cellForm(entryDialog) {
  const { status, place: cell, first, draft, save } = entryDialog;
  const ships = status.ships.map(({ name }) => name);
  const choices = [...ships, ""].map((ship) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name: "ship",
        value: ship,
        required: true,
        checked: (draft.ship ?? shipOfHit(first)) === ship,
      }),
      ship ? targetHeading(ship) : _("Not sure"),
    ),
  );
  const chosen = () =>
    choices.map((label) => label.querySelector("input")).find((radio) => radio?.checked)?.value ||
    null;
  const hitForm = cardForm(entryDialog, _("Its card"), _("Save the hit"), chosen, (card) => {
    const ship = chosen();
    if (card && !ship) return _("Choose the ship that the card names.");
    const said = ship
      ? _("{cell}: {ship} hit.", { cell, ship: targetTitle(ship) })
      : _("{cell}: a hit.", { cell });
    save(entryOf("hit", { cell, ship, card }), said);
  });
  hitForm.prepend(
    h(
      "fieldset",
      { class: "ship-choices" },
      h("legend", { class: "visually-hidden" }, _("Which ship?")),
      choices,
    ),
  );
  hitForm.append(titlesTable(status.view.titles ?? {}) ?? "");
  const about = aboutCell(status, cell, first);
  const miss = button(
    _("Miss"),
    () => save(entryOf("miss", { cell }), _("{cell}: a miss.", { cell })),
    {
      kind: "large",
    },
  );
  const hit = button(
    _("Hit"),
    () => {
      showHit(true);
      hitForm.querySelector("input")?.focus();
    },
    { kind: "large danger" },
  );
  const results = h("div", { class: "evenly results" }, miss, hit);
  const missing = button(
    _("It's missing"),
    () => save(entryOf("missing", { cell }), _("{cell} is marked as missing.", { cell })),
    { icon: "warning" },
  );
  const wasMiss = button(_("It was a miss"), () =>
    save(entryOf("miss", { cell }), _("{cell}: a miss.", { cell })),
  );

  /** @param {boolean} shown */
  function showHit(shown) {
    results.hidden = shown;
    // A new hit needs the room for its keypad. A recorded one may have to be found again.
    about.hidden = shown && first?.kind !== "hit";
    for (const part of [hitForm, wasMiss]) part.hidden = !shown;
  }

  showHit(first?.kind === "hit" || draft.card !== undefined);
  return h(
    "div",
    { class: "stack tight" },
    about,
    entryDialog.extras(missing, wasMiss),
    results,
    hitForm,
  );
}

/** @param {Status} status @param {string} cell @param {import("./types.js").Saved} [entry] */
function aboutCell({ view, next, won, exact }, cell, entry) {
  const cache = view.caches[cell];
  const chance = next.find(([other]) => other === cell)?.[1];
  const states = {
    miss: _("It is down as a miss."),
    missing: _("It is marked as missing."),
    found: _("You found this cache. What was in it?"),
  };
  const prospect = chance
    ? capitalised(_("{percent} chance of a card.", { percent: percent(chance, exact).words }))
    : _("No card that you need can be here.");
  const state = entry
    ? states[/** @type {keyof typeof states} */ (entry.kind)]
    : view.odds && !won && prospect;
  const where =
    cache &&
    h(
      "div",
      { class: "row cache" },
      h(
        "div",
        { class: "grow" },
        h("p", { dir: "auto" }, cache.name, " ", h("small", { class: "muted" }, cache.code)),
        coordinates(cache.position.text),
      ),
      mapLink(cache.position),
    );
  const closed = !entry?.published && CLOSED[cache?.status ?? ""];
  return h(
    "div",
    { class: "stack tight" },
    where,
    closed && h("p", { class: "note" }, closed),
    state && h("p", { class: "muted" }, state),
  );
}

/** @param {EntryDialog} entryDialog @param {Entry["kind"]} kind @param {string | null} ship */
function mysteryForm(entryDialog, kind, ship) {
  const named = { ship: targetTitle(ship ?? "final") };
  /** @param {string} card */
  const save = (card) => {
    if (kind === "clue") entryDialog.save(card ? entryOf(kind, { ship, card }) : null, _("Saved."));
    else
      entryDialog.save(
        entryOf(kind, { ship, card }),
        ship ? _("The {ship} is sunk.", named) : _("You have won!"),
      );
  };
  const forms = {
    clue: () =>
      cardForm(entryDialog, _("The formula or digits in its listing"), _("Save"), () => ship, save),
    sank: () =>
      cardForm(
        entryDialog,
        _("Its card for the final"),
        _("I sank the {ship}", named),
        () => null,
        save,
      ),
    bare: () =>
      button(ship ? _("I sank the {ship}", named) : _("I found the final"), () => save(""), {
        kind: "primary large",
      }),
  };
  const hasCard = kind === "clue" || (kind === "sank" && entryDialog.status.view.has_final);
  const form = forms[hasCard ? /** @type {"clue" | "sank"} */ (kind) : "bare"]();
  const rule =
    kind === "sank" &&
    h("p", { class: "muted" }, _("Only finding its mystery cache sinks a ship."));
  return h("div", { class: "stack tight" }, rule, entryDialog.extras(), form);
}

/**
 * A card is checked against its ship's others at once, while the hunter still has it in hand.
 * @param {EntryDialog} entryDialog
 * @param {string} label
 * @param {string} verb
 * @param {() => string | null} target the ship that the card leads to, or null for the final
 * @param {(card: string) => string | void} submit it returns what is wrong, if anything is
 */
function cardForm({ status, place, first, draft, watch }, label, verb, target, submit) {
  const cards = status.entries.filter(({ card }) => card);
  const maybeSums = !cards.length || cards.some(({ card }) => /^sum/i.test(card));
  const hasMoved =
    Object.keys(status.view.editions ?? {}).length > 0 ||
    cards.some(({ edition = 1 }) => edition > 1);
  const pad = cardPad(label, draft.card ?? first?.card ?? "", [
    ...(maybeSums ? SUM_WORDS : []),
    ...(hasMoved ? EDITION_WORDS : []),
  ]);
  const error = h("p", { class: "error", role: "alert" });
  const go = h("button", { class: "button primary large" }, verb);
  const form = h("form", { class: "stack tight" }, pad.element, error, go);
  watch({
    form,
    unsaved() {
      const ticked = new FormData(form).get("ship");
      const ship = typeof ticked === "string" ? ticked : undefined;

      const card = pad.input.value;
      return oneLine(card) === (first?.card ?? "") && ship === shipOfHit(first)
        ? null
        : { ship, card };
    },
  });
  let warned = false;
  form.addEventListener("input", () => {
    [warned, go.textContent, error.textContent] = [false, verb, ""];
  });
  pad.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const card = pad.text().trim();
    const others = leadingTo(status.entries, target()).filter(
      (at) => at.card && placeOf(at) !== place,
    );
    const doubt =
      card &&
      (otherShipOn(card, target(), status.view.titles ?? {}) ??
        assemble([card])?.doubt ??
        assemble([...others.map((at) => at.card), card])?.doubt);
    if (doubt && !warned) {
      [warned, go.textContent, error.textContent] = [true, _("Save it anyway"), doubt];
    } else {
      error.textContent = submit(card) ?? "";
    }
  });
  return form;
}
