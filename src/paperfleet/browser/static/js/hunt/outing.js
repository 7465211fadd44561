/** The Outing tab: what to plan, the hunter's trails, and the plan itself. */

import { button } from "../lib/buttons.js";
import { field, fill, h, select } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";

import { isClosed, targetHeading } from "./entries.js";
import { cachesButton, trailsButton } from "./files.js";
import { makePlan, planned, USUAL } from "./plan.js";

/** @typedef {import("./main.js").Page} Page */
/** @typedef {import("./status.js").Status} Status */

const FAVOURS = /** @type {const} */ ([
  ["both", pgettext("what an outing favours", "Both")],
  ["odds", _("The odds")],
  ["distance", _("A short way")],
]);

/** @param {Page} page */
export function outingPanel(page) {
  const noCaches = h(
    "div",
    { class: "card stack" },
    h("h2", null, _("Plan an outing")),
    h(
      "p",
      null,
      _("Add the series' caches, and get a route that weighs the odds against the distance."),
    ),
    cachesButton(page, _("Add the caches")),
    h(
      "p",
      { class: "small muted" },
      _("GPX, a Pocket Query zip, .loc or CSV, with names like “{example}”.", {
        // Translators: The name of a cache. Keep C6 as a word of its own.
        example: _("Battleship C6"),
      }),
    ),
  );
  const plan = h("div", { class: "stack" });
  const revisits = revisitChoices();
  const form = optionsForm(page, revisits);
  const trails = trailsCard(page);

  /** @param {Status} status */
  function update(status) {
    const { outing } = page.hunt.get();
    noCaches.hidden = Object.keys(status.view.caches).length > 0;
    form.hidden = trails.element.hidden = !noCaches.hidden;
    trails.update();
    revisits.update(status);
    plan.hidden = !outing;
    fill(plan, outing && planned(page, status, outing));
  }

  return { parts: [noCaches, plan, form, trails.element], update };
}

/** @param {Page} page */
function trailsCard(page) {
  const words = h("p", { class: "small muted" });
  const remove = button(_("Remove the trails"), () => page.hunt.set({ trails: [] }), {
    kind: "quiet",
  });
  const parts = [
    h("h2", null, _("Your trails")),
    words,
    trailsButton(page, _("Load trails")),
    remove,
  ];

  function update() {
    const count = page.hunt.get().trails?.length ?? 0;
    remove.hidden = !count;
    words.textContent = count
      ? ngettext(
          "The next outing's map shows {spelled} trail of yours.",
          "The next outing's map shows {spelled} trails of yours.",
          count,
        )
      : _("Trails from a GPS or a mapping app are drawn on the map of each outing that you plan.");
  }

  return { element: h("div", { class: "card stack tight" }, parts), update };
}

/** Recorded hits to put on an outing. Those whose cards may have changed are ticked at first. */
function revisitChoices() {
  const list = h("div", { class: "ship-choices" });
  const element = h("details", null, h("summary", null, _("Visit a hit again")), list);
  /** The hunter's own ticks, which outlast a redraw. @type {Map<string, boolean>} */
  const ticks = new Map();
  let suggested = "";

  /** @param {Status} status */
  function update({ view, settled }) {
    const old = view.to_read_again ?? [];
    if (String(old) !== suggested) [suggested, element.open] = [String(old), old.length > 0];
    const boxes = settled.flatMap(({ kind, cell, ship }) => {
      const cache = view.caches[cell ?? ""];
      if (kind !== "hit" || !cell || !cache || isClosed(cache)) return [];
      const checked = ticks.get(cell) ?? old.includes(cell);
      const box = h("input", {
        type: "checkbox",
        value: cell,
        checked,
        "data-key": `again ${cell}`,
      });
      box.addEventListener("change", () => ticks.set(cell, box.checked));
      return h(
        "label",
        { class: "choice" },
        box,
        h("b", null, cell),
        " ",
        ship && targetHeading(ship),
      );
    });
    fill(list, boxes);
    element.hidden = !boxes.length;
  }

  const chosen = () =>
    [...list.querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : []));
  return { element, update, chosen };
}

/** @param {Page} page @param {ReturnType<typeof revisitChoices>} revisits */
function optionsForm(page, revisits) {
  const last = page.hunt.get().wishes ?? USUAL;
  const start = h("input", {
    value: last.start,
    required: true,
    maxlength: 200,
    autocomplete: "off",
  });
  const count = h("input", { type: "number", min: 1, max: 50, required: true, value: last.count });
  const favour = select(FAVOURS, last.favour);
  const roundTrip = h("input", { type: "checkbox", checked: last.roundTrip });
  const error = h("p", { class: "error", role: "alert" });
  const submit = async () => {
    const wishes = { start: start.value, count: count.valueAsNumber, favour: favour.value };
    page.hunt.set({ wishes: { ...wishes, roundTrip: roundTrip.checked } });
    const finish = roundTrip.checked ? wishes.start : null;
    await makePlan(page, { ...wishes, finish, again: revisits.chosen() });
  };
  return h(
    "form",
    { class: "card stack", onsubmit: action(submit, error) },
    h("h2", null, _("Plan an outing")),
    field(_("Start from"), start, _("A position, like N 40 12.345 W 111 39.450, or a cell.")),
    window.isSecureContext &&
      button(_("Where I am now"), () => locate(start, error), { icon: "pin" }),
    h(
      "div",
      { class: "evenly" },
      field(_("Caches"), count),
      field(pgettext("what an outing favours", "Favour"), favour),
    ),
    h("label", { class: "check" }, roundTrip, h("span", null, _("Come back to the start"))),
    revisits.element,
    error,
    h("button", { class: "button primary large" }, _("Plan it")),
  );
}

/** @param {HTMLInputElement} input @param {HTMLElement} error */
async function locate(input, error) {
  try {
    /** @type {GeolocationPosition} */
    const { coords } = await new Promise((resolve, reject) =>
      navigator.geolocation.getCurrentPosition(resolve, reject, { timeout: 20_000 }),
    );
    [input.value, error.textContent] = [
      `${coords.latitude.toFixed(5)}, ${coords.longitude.toFixed(5)}`,
      "",
    ];
  } catch {
    error.textContent = _("The phone won't say where it is. Type a position or a cell.");
  }
}
