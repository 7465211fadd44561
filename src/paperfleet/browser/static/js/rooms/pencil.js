/** The pencil at a table, with marks for each opponent. */

import { select } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { createPencil } from "../widgets/pencil.js";

/** @param {import("./state.js").RoomPage} page */
export function pencilTools(page) {
  const { rules, players, you } = page.session.view;
  const others = players.filter(({ seat }) => seat !== you?.seat);
  const seat = () => page.opponent?.seat ?? 0;
  const whose = (/** @type {string} */ player) =>
    // Translators: It follows "Mark cells" or a ship's title, and has room for about twelve letters.
    // The name matters most, so "of {player}" will do.
    pgettext("in a narrow list", "{player}’s ships", { player });
  const whom = select(
    others.map(({ seat, name }) => [seat, whose(isolated(name))]),
    seat(),
    {
      "aria-label": _("Whose ships to mark"),
      hidden: others.length < 2,
      onchange: () => page.change({ opponent: Number(whom.value) }),
    },
  );
  const pencil = createPencil({
    rules,
    read: () => ({
      ...page.state,
      marks: page.state.marks[seat()] ?? {},
      guesses: page.state.guesses[seat()] ?? {},
      opponent: page.opponent?.name ?? "",
    }),
    write: ({ marks, guesses }) =>
      page.change({
        marks: { ...page.state.marks, [seat()]: marks },
        guesses: { ...page.state.guesses, [seat()]: guesses },
        opponent: seat(),
        guessFrom: null,
      }),
    change: page.change,
    chooser: whom,
  });

  function draw() {
    pencil.draw();
    whom.value = String(seat());
    for (const [index, option] of [...whom.options].entries())
      option.disabled = page.session.view.players.every(
        ({ seat, state }) => seat !== others[index]?.seat || state !== "in",
      );
  }

  return { ...pencil, draw };
}
