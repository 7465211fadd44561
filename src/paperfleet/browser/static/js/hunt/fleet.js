/** Each ship, from hidden to hit, located and sunk; and then the final. */

import { button } from "../lib/buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { hasEngine } from "../lib/edition.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { shipPicture } from "../widgets/ships.js";
import { checkButton } from "./checker.js";
import { coordinates, positionTools } from "./controls.js";
import { placeOf, targetHeading } from "./entries.js";
import { positionsOf } from "./status.js";

/** @typedef {import("./status.js").Status} Status */
/** @typedef {import("./status.js").Target} Target */
/** @typedef {import("./main.js").Page} Page */

/** @param {Page} page */
export function fleetPanel(page) {
  const list = h("div", { class: "stack tight" });
  /** The ships that are unfolded, which must stay so when the list is redrawn. @type {Set<string>} */
  const unfolded = new Set();

  /** @param {Status} status */
  function update(status) {
    const targets = [...status.ships, ...(status.final ? [status.final] : [])];
    fill(
      list,
      targets.map((target) => targetCard(page, status, target, unfolded)),
    );
  }

  return { parts: [list], update };
}

/** @param {Page} page @param {Status} status @param {Target} target @param {Set<string>} unfolded */
function targetCard(page, status, target, unfolded) {
  const { name, title, ship, needs, sources, stage, foundAt } = target;
  const doubt =
    (target.reading?.wanted && _("Moved")) ||
    (target.reading?.choices?.length && _("Nearly located"));
  const counts = { count: sources.length, total: needs };
  const tally = ship ? _("{count} of {total} hit", counts) : _("{count} of {total} sunk", counts);
  const badge = {
    sunk: ship ? _("Sunk") : _("Found"),
    located: _("Located"),
    hit: doubt || tally,
    hidden: doubt || pgettext("a ship is not located yet", "Hidden"),
  }[stage];
  const head = h(
    "div",
    { class: "target-head" },
    h("h2", { tabindex: -1 }, targetHeading(name)),
    h("span", { class: ["badge", stage] }, badge),
    ship ? shipPicture(needs) : icon("flag"),
  );
  const isDone = stage === "sunk" && !target.reading?.visit_again;
  const positions = isDone ? [] : positionsOf(target);
  const found = (/** @type {string} */ kind) =>
    button(ship ? _("I found its mystery") : _("I found the final"), () => page.record(foundAt), {
      kind,
      "data-key": `found ${name}`,
    });
  const clueAt = ship ? `clue ${ship}` : "clue";
  const written = [
    ...sources,
    ...[clueAt, foundAt].flatMap((at) => status.places.get(at)?.[0] ?? []),
  ];
  const details = h(
    "details",
    { open: unfolded.has(name), ontoggle: () => unfolded[details.open ? "add" : "delete"](name) },
    h(
      "summary",
      { "data-key": `cards ${name}`, "aria-label": _("Cards of the {target}", { target: title }) },
      _("Cards"),
    ),
    h(
      "div",
      { class: "stack tight" },
      written.map((entry) => cardButton(page, entry, Boolean(ship))),
      h(
        "div",
        { class: "evenly small-print" },
        !status.places.has(clueAt) &&
          button(_("Add a formula"), () => page.record(clueAt), { "data-key": clueAt }),
        !positions.length && stage !== "sunk" && found(""),
      ),
    ),
  );
  return h(
    "section",
    {
      class: ["card target stack tight", stage],
      "aria-label": targetHeading(name),
      "data-target": name,
    },
    head,
    stage === "sunk" ? afterSinking(target) : progress(target),
    positions.map((position) => [
      coordinates(position.text),
      positionTools(name, position),
      status.view.checker && checkButton(status.view, name, position),
    ]),
    !isDone && target.reading?.unused?.map((text) => h("p", { class: "note" }, text)),
    positions.length > 0 && found("primary"),
    details,
  );
}

const remark = (/** @type {string} */ text) => h("p", { class: "small muted" }, text);

/** @param {Target} target */
function afterSinking({ reading }) {
  const { position, former, wanted, visit_again } = reading ?? {};
  return [
    former && [remark(_("You found it here, but it has moved since.")), coordinates(former.text)],
    visit_again && remark(_("The final may need the card in this mystery, so read it again.")),
    wanted && !former && remark(_("It has moved since you found it.")),
    visit_again &&
      wanted &&
      remark(_("Its new position needs the cards marked {mark}.", { mark: wanted })),
    !visit_again && position && coordinates(position.text),
  ];
}

/** @param {Target} target */
function progress({ reading, sources, needs }) {
  if (!reading)
    return remark(
      hasEngine
        ? _("Putting the cards together…")
        : _("These cards will be put together when there is a signal."),
    );
  if (reading.doubt) return h("p", { class: "error" }, reading.doubt);
  if (reading.position) return null;
  if (reading.choices?.length) return remark(_("A 0 is left out, so it is one of these."));
  if (reading.wanted)
    return remark(_("It has moved. It needs the cards marked {mark}.", { mark: reading.wanted }));
  const bare = sources.filter(({ card }) => !card).length;
  return [
    reading.progress && coordinates(reading.progress),
    // Translators: {parts} lists "what cards still lack", letters, or "sums {numbers}".
    reading.lacking && remark(_("It still needs {parts}.", { parts: reading.lacking })),
    bare > 0 &&
      remark(
        ngettext("One card is not typed in yet.", "{count} cards are not typed in yet.", bare),
      ),
    !bare &&
      sources.length >= needs &&
      !reading.lacking &&
      remark(_("Every card is in, so check them for a slip.")),
  ];
}

/** @param {Page} page @param {import("./types.js").Entry} entry @param {boolean} ofShip */
function cardButton(page, entry, ofShip) {
  const { kind, cell, ship, card } = entry;
  const label =
    cell ??
    (kind === "clue"
      ? _("Formula")
      : ofShip
        ? _("Mystery")
        : ship
          ? targetHeading(ship)
          : _("Found"));
  return button(
    [
      h("b", null, label),
      h("span", { class: ["grow", card ? "mono" : "muted"] }, card || _("No card")),
      icon("pencil"),
    ],
    () => page.record(placeOf(entry)),
    { kind: "written", "data-key": `edit ${ofShip} ${placeOf(entry)}` },
  );
}
