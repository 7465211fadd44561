/** Controls that several of the hunt's panels use: positions, map links and file buttons. */

import { button } from "../lib/buttons.js";
import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { copyText, saveFile } from "../lib/share.js";
import { number } from "../lib/words.js";
import { targetTitle } from "./entries.js";

/** @typedef {import("./types.js").Position} Position */

/** @param {number} metres */
export const distance = (metres) =>
  metres < 995
    ? _("{metres} m", { metres: Math.round(metres / 10) * 10 })
    : _("{kilometres} km", { kilometres: number(metres / 1000, 1) });

/** A position, or one with blanks, that breaks only between its halves. @param {string} text */
export const coordinates = (text) =>
  h(
    "p",
    { class: "coordinates mono" },
    text.split(/ (?=[EW_] [\d_]{3})/).flatMap((half) => [h("span", null, half), " "]),
  );

/** A sentence whose positions break only between their halves. @param {string} text */
export const withPositions = (text) =>
  text
    .split(/([NSEW] \d+° \d\d\.\d{3})/)
    .map((part, index) => (index % 2 ? h("b", { class: "half" }, part) : part));

/** A phone's own map app works offline, if it has the area. @param {Position} position */
function mapAddress({ lat, lon }) {
  const [north, east] = [lat.toFixed(6), lon.toFixed(6)];
  if (/Android/.test(navigator.userAgent)) return `geo:${north},${east}?q=${north},${east}`;
  if (/iPhone|iPad/.test(navigator.userAgent)) return `https://maps.apple.com/?q=${north},${east}`;
  return `https://www.openstreetmap.org/?mlat=${north}&mlon=${east}#map=17/${north}/${east}`;
}

/** @param {Position} position */
export const mapLink = (position) =>
  h(
    "a",
    { class: "button", href: mapAddress(position), target: "_blank", rel: "noreferrer" },
    icon("pin"),
    _("Map"),
  );

/** @param {string} name @param {Position} position */
export function positionTools(name, position) {
  return h(
    "div",
    {
      class: "evenly",
      role: "group",
      "aria-label": _("The position of the {target}", { target: targetTitle(name) }),
    },
    button(_("Copy"), () => copyText(position.text), { icon: "copy", "data-key": `copy ${name}` }),
    mapLink(position),
    button("GPX", () => saveGpx(name, waypoint(name, position)), {
      icon: "download",
      "data-key": `gpx ${name}`,
    }),
  );
}

/** @param {string} name @param {string} gpx */
export const saveGpx = (name, gpx) =>
  saveFile(`${name.replaceAll(" ", "-")}.gpx`, new Blob([gpx], { type: "application/gpx+xml" }));

/** Made here, to need no signal. It has no symbol, or c:geo would drop it. @param {string} name @param {Position} position */
function waypoint(name, { lat, lon }) {
  const label = targetTitle(name).replace(/[<>&]/g, (char) => `&#${char.charCodeAt(0)};`);
  return `<?xml version="1.0" encoding="utf-8"?>
<gpx version="1.0" creator="paperfleet" xmlns="http://www.topografix.com/GPX/1/0">
  <wpt lat="${lat.toFixed(7)}" lon="${lon.toFixed(7)}"><name>${label}</name></wpt>
</gpx>
`;
}

/**
 * A button that asks for a file. It has no `accept`, as phones grey out .gpx files if it does.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} work
 */
export function fileButton(label, work) {
  const error = h("p", { class: "error", role: "alert" });
  const input = h("input", { type: "file", class: "visually-hidden" });
  const take = async () => {
    const [file] = input.files ?? [];
    try {
      if (file) await work(file);
    } catch (refusal) {
      if (refusal instanceof Error) refusal.message += ` (${file?.name})`;
      throw refusal;
    } finally {
      input.value = "";
    }
  };
  input.addEventListener("change", action(take, error));
  return h(
    "div",
    { class: "stack tight" },
    h("label", { class: "button file" }, input, icon("upload"), label),
    error,
  );
}
