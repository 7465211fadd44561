/** The private pencil: marks in cells, and whole ships as guesses. */

import { lineEnds, placeOf, readGrid } from "../game/cells.js";
import { lay } from "../game/layout.js";
import { shipTitle } from "../game/titles.js";
import { button, iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { fill, h, select, setProps } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notify.js";
import { capitalised, isolated, labelled } from "../lib/words.js";

/** @typedef {import("./board.js").PencilMark} PencilMark */

/** Each tap gives the next, and then none. @type {PencilMark[]} */
const MARKS = ["ship", "maybe", "empty"];
const MARK_TITLES = {
  ship: pgettext("pencil mark", "ship"),
  maybe: pgettext("pencil mark", "maybe"),
  empty: pgettext("pencil mark", "empty"),
};

/**
 * @typedef {{marks: Record<string, PencilMark>, guesses: Record<string, string>}} Pencilled
 * @typedef {{pencilling: boolean, guessFrom: string | null}} Hand `guessFrom` is one end of a ship
 */

/**
 * @param {object} sheet
 * @param {import("../game/types.js").Rules} sheet.rules
 * @param {() => Pencilled & Hand & {opponent: string}} sheet.read
 * @param {(pencilled: Pencilled) => void} sheet.write which also drops `guessFrom`
 * @param {(hand: Partial<Hand>) => void} sheet.change
 * @param {HTMLElement} [sheet.chooser] of the opponent
 */
export function createPencil({ rules, read, write, change, chooser }) {
  const guessed = () => rules.ships.find(({ name }) => name === tool.value);

  const takeOrPutAway = () => change({ pencilling: !read().pencilling, guessFrom: null });
  const toggle = button(_("Pencil"), takeOrPutAway, { icon: "pencil", kind: "small" });
  const tool = select(
    [
      ["", _("Mark cells")],
      ...rules.ships.map(({ name }) => /** @type {const} */ ([name, capitalised(shipTitle(name))])),
    ],
    "",
    { "aria-label": _("What to pencil in"), onchange: () => change({ guessFrom: null }) },
  );
  const key = MARKS.map((mark) =>
    h("span", null, h("span", { class: "cell", "data-mark": mark }, h("span")), MARK_TITLES[mark]),
  );
  const help = h("p", { class: "pencil-key" });
  const rubber = iconButton("trash", _("Rub out"), rubOut, { kind: "quiet small" });
  const element = h("div", { class: "pencil" }, h("div", null, tool, chooser, rubber), help);

  /** @param {string} cell */
  function tap(cell) {
    const ship = guessed();
    if (ship) return guess(ship, cell);
    const { [cell]: old, ...rest } = read().marks;
    const next = MARKS[old ? MARKS.indexOf(old) + 1 : 0];
    write({ marks: next ? { ...rest, [cell]: next } : rest, guesses: read().guesses });
    announce(labelled(cell, next ? MARK_TITLES[next] : pgettext("pencil mark", "no mark")));
  }

  /** The first tap is one end, and the second shows which way the ship runs. @param {{name: string, length: number}} ship @param {string} cell */
  function guess({ name, length }, cell) {
    const from = length === 1 ? cell : read().guessFrom;
    const heading = length === 1 ? ACROSS : from && headingTo(from, cell, rules.diagonals);
    if (!from || !heading) {
      change({ guessFrom: cell });
      return announce(help.textContent ?? "");
    }
    const cells = lay(readGrid(rules.grid), length, heading, from, 0);
    const ship = shipTitle(name);
    if (!cells) return toast(_("The {ship} is too long to lie that way.", { ship }));
    write({ marks: read().marks, guesses: { ...read().guesses, [name]: lineEnds(cells) } });
    announce(
      _("The {ship} is pencilled in from {first} to {last}.", {
        ship,
        first: cells[0] ?? from,
        last: cells.at(-1) ?? from,
      }),
    );
  }

  async function rubOut() {
    const ship = guessed();
    const kept = Object.entries(read().guesses).filter(([name]) => name !== ship?.name);
    if (ship) return write({ marks: read().marks, guesses: Object.fromEntries(kept) });
    const title = _("Rub out your marks for {player}?", {
      player: isolated(read().opponent),
    });
    if (await ask({ title, yes: _("Rub out"), no: _("Keep them"), danger: true }))
      write({ marks: {}, guesses: {} });
  }

  function draw() {
    const { pencilling, guessFrom } = read();
    element.hidden = !pencilling;
    setProps(toggle, { "aria-pressed": pencilling });
    const step = guessFrom
      ? _("Now tap the way it runs from {cell}.", { cell: guessFrom })
      : _("Guess its place: tap one end.");
    fill(help, guessed() ? step : [pgettext("before the three pencil marks", "Tap for"), ...key]);
  }

  return { element, draw, toggle, tap };
}

const ACROSS = /** @type {const} */ ([0, 1]);

/** The step from one cell towards another, if a ship may lie so. @param {string} from @param {string} to @param {boolean} diagonals */
function headingTo(from, to, diagonals) {
  const [down, across] = [placeOf(to).row - placeOf(from).row, placeOf(to).col - placeOf(from).col];
  const inLine = down && across ? diagonals && Math.abs(down) === Math.abs(across) : from !== to;
  return inLine ? /** @type {const} */ ([Math.sign(down), Math.sign(across)]) : null;
}
