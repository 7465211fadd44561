/** The top of the lobby: who has arrived, and how many turns each will get. */

import { button } from "../lib/buttons.js";
import { h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { region } from "../lib/redraw.js";
import { isolated, shortened } from "../lib/words.js";
import { mayChangeRules } from "./printed-sheets.js";
import { isShared } from "./sharing.js";

/** @typedef {import("./session.js").Session} Session */

/** For a phone, where the list of players is below the grid. It repeats that list. @param {Session} session */
export function roster(session) {
  const { element, show } = region({ class: "roster", "aria-hidden": true });
  let known = session.view.players;

  function draw() {
    const { players } = session.view;
    for (const { seat, name, bot, pencil } of players) {
      const isNew = !known.some((player) => player.seat === seat);
      // Nobody needs telling of the names that they have just typed in.
      if (isNew && !bot && !pencil && !isShared(session))
        toast(_("{player} joined.", { player: isolated(name) }));
    }
    known = players;
    const hasCompany = players.filter(({ bot }) => !bot).length > 1;
    const chips = hasCompany ? players.map(({ name, placed }) => ({ name, placed })) : [];
    show([chips], () =>
      chips.map(({ name, placed }) =>
        h(
          "span",
          { class: ["badge", !placed && "not-ready"] },
          placed && icon("check"),
          shortened(name),
        ),
      ),
    );
  }

  return { element, draw };
}

/** @param {Session} session */
export function forecast(session) {
  const { element, show } = region({ class: "forecast small" });

  function draw() {
    const { forecast, member } = session.view;
    const grid = member?.host && forecast?.suggested_grid;
    const offer = () =>
      grid &&
      button(
        // Translators: It follows "About 3 turns each." {turns} is the number of turns on that
        // grid.
        _("Use {grid}, for about {turns}", {
          grid: grid.replace("x", " × "),
          turns: forecast?.suggested_turns ?? 0,
        }),
        async () => (await mayChangeRules(session.view)) && session.call("PATCH", "", { grid }),
        { kind: "small" },
      );
    const sentence = () =>
      ngettext("About {count} turn each.", "About {count} turns each.", forecast?.turns ?? 0);
    show([forecast, grid], () => forecast && [h("p", null, sentence()), offer()]);
  }

  return { element, draw };
}
