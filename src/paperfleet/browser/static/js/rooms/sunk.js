/** Telling a player that their last ship has gone down: once, even if they were away. */

import { putOut } from "../game/news.js";
import { entry } from "../game/sheet.js";
import { yourTitle } from "../game/titles.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isolated, listing } from "../lib/words.js";
import { isTableHere, keepOpenReminder } from "../peers/storage.js";
import { goingDown } from "../widgets/effects.js";
import { notesOf } from "./storage.js";

/** Seats, in case the browser stores nothing. */
const told = new Set();

/** @param {import("./session.js").Session} session */
export function tellOfSinkings({ code, view, viewpoint, reader, me, sharing }) {
  // On a shared device everyone is told together, on the cover.
  const here = viewpoint.covered ? sharing : me && reader && !sharing.length ? [me] : [];
  for (const { name, seat, state } of here) {
    if (state !== "sunk") continue;
    const notes = notesOf(code, seat);
    const round = view.rounds.findLast((each) => putOut(view, each).includes(name));
    if (!round || told.has(seat) || "toldOfSinking" in notes.get()) continue;
    told.add(seat);
    notes.update((old) => ({ ...old, toldOfSinking: true }));
    const ships = entry(round.sunk, name) ?? [];
    const blanks = {
      player: isolated(round.player),
      ships: listing(ships.map(yourTitle)),
      round: round.round,
    };
    const length = view.rules.ships.find((ship) => ship.name === ships[0])?.length ?? 1;
    const dialog = openDialog(
      name === reader
        ? _("Your fleet is sunk")
        : _("{player}’s fleet is sunk", { player: isolated(name) }),
      goingDown(length),
      h(
        "p",
        null,
        round.player === name
          ? // Translators: Each of {ships} may have its own "your": see "each ship in “your
            // {ships}”".
            _("Your own salvo sank your {ships} in round {round}, and no ship is left.", blanks)
          : // Translators: Each of {ships} may have its own "your": see "each ship in “your
            // {ships}”".
            _("{player} sank your {ships} in round {round}, and no ship is left.", blanks),
      ),
      isTableHere && h("p", null, keepOpenReminder()),
      button(_("Watch the rest"), () => dialog.close(), { kind: "primary", autofocus: true }),
    );
  }
}
