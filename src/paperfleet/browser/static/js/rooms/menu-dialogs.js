/** The menu's small dialogs: the rules, the seats, and links for other devices. */

import { GAMES } from "../game/descriptions.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { showLink } from "../widgets/links.js";
import { slot } from "./addons.js";
import { rulesInBrief } from "./rules-summary.js";
import { seatList } from "./seating.js";
import { tableSettings } from "./settings.js";
import { prefer, seatPath } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
export function showSeats(session) {
  const host = session.view.member?.host;
  const parts = host ? [seatList(session), tableSettings(session)] : [seatList(session)];
  const help = host
    ? _("If a phone dies or someone leaves, tap the dots by their name.")
    : session.view.member?.stand_in &&
      _("Until the host is back, you can hand the seat of anyone who is away to a bot.");
  const dialog = openDialog(
    host ? (isStatic ? _("Seats and hints") : _("Seats, hints and pace")) : _("Seats"),
    help && h("p", { class: "small muted" }, help),
    parts.map(({ element }) => element),
    host && slot("host"),
  );

  function draw() {
    if (session.view.member?.host !== host) dialog.close();
    if (dialog.open) for (const part of parts) part.draw();
  }

  draw();
  session.listen(draw);
}

/** @param {import("./state.js").RoomPage} page */
export function showRules(page) {
  const { rules, you } = page.session.view;
  const tipsAgain = () => {
    prefer({ tipsSeen: [] });
    page.change({});
    dialog.close();
  };
  const more = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "/rules", target: "_blank" }, _("Rules with pictures")),
    you && button(_("Show the tips again"), tipsAgain),
  );
  const dialog = openDialog(GAMES[rules.base].title, rulesInBrief(page.session.view), more);
}

/** @param {Session} session */
export const showWatchLink = ({ view }) =>
  showLink(
    _("Show on a TV"),
    _(
      "Open this on any screen. It follows the room from game to game, and shows no ships until a game is over.",
    ),
    `/g/${view.room}?watch`,
  );

/** @param {Session} session */
export const showOwnLink = ({ code, token }) =>
  showLink(
    _("Your seat’s link"),
    _("Keep it to yourself: whoever opens it sees your ships and can fire for you."),
    seatPath(code, token ?? ""),
  );
