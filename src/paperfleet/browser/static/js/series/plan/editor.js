/** The view of one draft: its map, the spot that is picked, and its files. */

import { button } from "../../lib/buttons.js";
import { ask } from "../../lib/dialog.js";
import { byId, field, fill, h, select, setProps } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { action, toast } from "../../lib/notify.js";
import { download, saveFile } from "../../lib/share.js";
import { encoded, toolCall } from "../requests.js";
import { builtFrom } from "../storage.js";
import { written } from "./ground.js";
import { createMap } from "./map.js";
import { hideHere, typePosition } from "./placing.js";
import { LEAST_APART, spacingWarnings, warningNotes } from "./spacing.js";
import { draftFile, nameOf } from "./storage.js";

/** @typedef {import("./state.js").OpenDraft} OpenDraft */
/** @typedef {import("./storage.js").Spot} Spot */

/** @param {string} key @param {string} words @param {boolean} checked @param {() => void} onchange */
function tickBox(key, words, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, "data-key": key, onchange });
  return h("label", { class: "check" }, box, h("span", null, words));
}

/** @param {OpenDraft} open @param {Spot} spot @param {(spot: Spot) => void} onPlaced */
function spotPanel(open, spot, onPlaced) {
  /** @param {"hidden" | "mystery"} key @param {string} words */
  const toggle = (key, words) =>
    tickBox(key, words, spot[key], () => open.put(spot.number, { ...spot, [key]: !spot[key] }));
  const isFinal = open.draft.final === spot.number;
  return [
    h("p", { class: "mono" }, written(spot)),
    spot.accuracy !== null &&
      h("p", { class: "small muted" }, _("Good to {metres} m.", { metres: spot.accuracy })),
    ...warningNotes(spacingWarnings(open.draft, spot)),
    toggle("hidden", _("Its container is hidden")),
    toggle("mystery", _("It is a mystery")),
    spot.mystery &&
      open.draft.has_final !== false &&
      tickBox("final", _("It is the final"), isFinal, () =>
        open.choose({ final: isFinal ? null : spot.number }),
      ),
    h(
      "div",
      { class: "row" },
      button(_("Type its position"), () => typePosition(open, spot, onPlaced), {
        icon: "keyboard",
        kind: "small",
      }),
      button(_("Remove"), () => open.put(spot.number, null), { icon: "trash", kind: "small" }),
    ),
  ];
}

/** @param {OpenDraft} open */
export function startEditor(open) {
  const map = createMap({
    onPick: (number) => open.pick(number),
    async onMove(number, to) {
      const spot = open.reload().spots.find((one) => one.number === number);
      const text = _(
        "Its container is hidden, and the position that you took there would be lost.",
      );
      if (!spot || (spot.hidden && !(await ask({ title: _("Move it?"), text, yes: _("Move it") }))))
        return;
      const moved = { ...spot, ...to, accuracy: null };
      open.put(number, moved);
      const [worst] = spacingWarnings(open.draft, moved);
      if (worst?.breaksRule) toast(worst.text, { problem: true });
    },
  });
  /** @param {Spot} spot */
  const show = (spot) => {
    if (open.draft.spots.length === 1) map.fit();
    map.goTo(spot);
  };
  /** @param {number | null} number */
  const goTo = (number) => {
    open.pick(number);
    if (open.pickedSpot) show(open.pickedSpot);
  };

  const hasFinal = byId("draft-final", HTMLInputElement);
  hasFinal.onchange = () => open.choose({ has_final: hasFinal.checked });

  function draw() {
    const { draft, picked, pickedSpot } = open;
    const built = builtFrom(open.key, draft);
    byId("built-before").hidden = !built && !draft.built;
    setProps(byId("built"), { href: `/series/manage#${built}`, hidden: !built });
    hasFinal.checked = draft.has_final !== false;
    const crowded = draft.spots.filter((spot) =>
      spacingWarnings(draft, spot).some((one) => one.breaksRule),
    );
    map.update({ draft, picked, crowded: new Set(crowded.map((spot) => spot.number)) });
    const count = (/** @type {"hidden" | "mystery"} */ key) =>
      draft.spots.filter((spot) => spot[key]).length;
    byId("tally").textContent = _("Caches: {caches}. Mysteries: {mysteries}. Hidden: {hidden}.", {
      caches: draft.spots.length - count("mystery"),
      mysteries: count("mystery"),
      hidden: count("hidden"),
    });
    const links = crowded.map((spot) =>
      button(nameOf(spot), () => goTo(spot.number), { kind: "small" }),
    );
    fill(
      byId("crowded"),
      h("p", null, _("These are under {least} m from another cache:", { least: LEAST_APART })),
      h("div", { class: "row" }, links),
    ).hidden = !links.length;
    /** @type {[number, string][]} */
    const options = draft.spots.map((spot) => {
      const isFinal = hasFinal.checked && spot.number === draft.final;
      const name = isFinal ? _("{spot}, the final", { spot: nameOf(spot) }) : nameOf(spot);
      return [spot.number, spot.hidden ? _("{spot} (hidden)", { spot: name }) : name];
    });
    const list = select([["", _("Choose one")], ...options], picked ?? "", {
      "data-key": "spot",
      onchange: () => goTo(Number(list.value) || null),
    });
    fill(byId("spot"), field(_("Spot"), list), pickedSpot && spotPanel(open, pickedSpot, show));
    byId("undo", HTMLButtonElement).disabled = !open.undoable.length;
  }

  const saveGpx = async () =>
    download(
      "spots.gpx",
      "/ui/series/draft-gpx",
      toolCall({ file: await encoded(draftFile(open.reload())) }),
    );
  const title = byId("draft-title", HTMLInputElement);
  title.value = open.draft.title;
  title.oninput = () => open.choose({ title: title.value });
  byId("hide-here").onclick = action(() => hideHere(open, show));
  byId("add-spot").onclick = () => typePosition(open, undefined, show);
  byId("undo").onclick = () => open.undo();
  byId("save-draft").onclick = () => saveFile("draft.json", draftFile(open.reload()));
  byId("save-gpx").onclick = action(saveGpx);
  setProps(byId("build"), { href: `/series/new#${open.key}` });
  const redraw = () => {
    open.reload();
    draw();
  };
  window.onstorage = redraw;
  window.onpageshow = redraw;
  fill(byId("map"), map.element);
  open.onChange = draw;
  draw();
  map.fit();
}
