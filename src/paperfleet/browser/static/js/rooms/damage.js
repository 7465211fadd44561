/** Everyone's damage boxes. */

import { damageBoxes, inkOf, shotsLeft, sunkShips, usesPegs } from "../game/sheet.js";
import { h } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { createDamage } from "../widgets/damage.js";

/** @param {import("./state.js").RoomPage} page */
export function damageTable(page) {
  const damage = createDamage({
    onPick: (player, { ship }) => light(player, ship),
    pegs: usesPegs(page.session.view.rules),
  });
  const element = h("section", { class: "scores" }, h("h2", null, _("Damage")), damage.element);
  const [subjectChanged, widthChanged] = [changeDetector(), changeDetector()];
  // Turning the phone changes the rows' heights, and so which of them is in sight.
  new ResizeObserver(([entry]) => widthChanged(entry?.contentRect.width) && showChosen()).observe(
    element,
  );

  /** @param {string} player @param {string} ship */
  function light(player, ship) {
    const { players, you, fleets } = page.session.view;
    const { litBox, opponent } = page.state;
    const again = litBox?.player === player && litBox.ship === ship;
    const chosen = (fleets || player !== you?.name) && players.find(({ name }) => name === player);
    page.change({
      litBox: again ? null : { player, ship },
      litRound: null,
      opponent: chosen ? chosen.seat : opponent,
    });
    if (!again && fleets) document.querySelector(".grids")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} seat */
  function filterFor(seat) {
    const pressed = page.state.fading && page.opponent?.seat === seat;
    const toggle = () =>
      page.change({ opponent: seat, fading: !pressed, litBox: null, litRound: null });
    return { pressed, toggle };
  }

  function draw() {
    const { rules, players, you, turn, rounds, fleets } = page.session.view;
    const shown = page.rounds;
    // The others come first, in the order in which they follow this player.
    const after = players.findIndex(({ seat }) => seat === you?.seat) + 1;
    const rows = [...players.slice(after), ...players.slice(0, after)].map(
      ({ name, state, seat }) => {
        const shots = shotsLeft(rules, sunkShips(shown, name));
        const resigned = state === "resigned" && shown.length === rounds.length;
        const mayChoose = !usesPegs(rules) && (fleets || (seat !== you?.seat && state === "in"));
        return {
          player: name,
          ink: inkOf(page.session.view, name),
          filter: mayChoose ? filterFor(seat) : undefined,
          label: name === page.session.reader ? pgettext("in place of a name", "You") : name,
          note: resigned
            ? pgettext("a player is", "resigned")
            : shots
              ? ngettext("{count} shot", "{count} shots", shots)
              : pgettext("a player is", "out"),
          boxes: damageBoxes(rules, shown, name),
          onTurn: name === turn,
          out: resigned || !shots,
          chosen: Boolean(you && turn) && players.length > 2 && name === page.opponent?.name,
        };
      },
    );
    const { litRound, litBox } = page.state;
    damage.update(rows, { round: litRound, box: litBox, fresh: shown.length });
    if (subjectChanged(page.opponent?.seat, turn === you?.name, isHinting()))
      requestAnimationFrame(showChosen);
  }

  const isHinting = () => Boolean(page.state.overlay?.suggested);

  /** The boxes scroll under the grid, and those of the opponent in question come into sight. */
  function showChosen() {
    // A lone opponent is not marked as chosen, and has the first row.
    const isLone = isHinting() && page.session.view.players.length === 2;
    const row = damage.element.querySelector(isLone ? ".damage-row" : ".chosen");
    const pane = row?.closest(".beside");
    if (!row || !pane) return;
    const [{ top, bottom }, frame] = [row.getBoundingClientRect(), pane.getBoundingClientRect()];
    const heading = damage.element.querySelector(".damage-head")?.clientHeight ?? 0;
    if (top < frame.top + heading || bottom > frame.bottom)
      pane.scrollBy(0, top - frame.top - heading);
  }

  return { element, draw };
}
