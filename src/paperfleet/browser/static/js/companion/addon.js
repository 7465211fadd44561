/** The game page's print button. */

import { button } from "../lib/buttons.js";
import { _ } from "../lib/i18n.js";

/** @param {import("../rooms/addons.js").GamePage} game */
export default function (game) {
  async function print() {
    const { offerSheet } = await import("./print.js");
    const { code, token, view } = game;
    offerSheet({
      filename: `paperfleet-${code}-round-${view.rounds.length}.pdf`,
      path: `/ui/games/${code}/sheet`,
      withShips: token ? { token } : null,
      withoutShips: {},
    });
  }

  const item = button(_("Print the sheet"), print, { icon: "print", kind: "quiet" });
  game.slot("menu").append(item);
  game.onView((view) => {
    item.hidden = view.status === "lobby";
  });
}
