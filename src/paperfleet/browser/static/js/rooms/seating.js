/** The list of players, and of those who sit out. */

import { botRank, botTitle } from "../game/bots.js";
import { GAMES } from "../game/descriptions.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { isOneDevice } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { isAbsent } from "./presence.js";
import { chooseBot, openSeat, seatChoices } from "./seat-options.js";
import { shareButton } from "./shared-lobby.js";
import { isShared } from "./sharing.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./seat-options.js").Person} Person */

/** @param {Session} session */
export function seatList(session) {
  const [list, bench] = [
    h("ol", { class: "ruled seats" }),
    h("ul", { class: "ruled seats bench" }),
  ];
  const sittingOut = h(
    "div",
    null,
    h("h3", null, pgettext("heading over players", "Sitting out")),
    bench,
  );
  const addBot = button(
    _("Add a bot"),
    () => chooseBot(_("Add a bot"), null, (bot) => session.call("POST", "/bots", { bot })),
    { icon: "bot" },
  );
  const addPencil = button(
    _("Add someone with no phone"),
    async () => (await import("./no-phone.js")).addPencilPlayer(session),
    { icon: "pencil" },
  );
  const share = shareButton(session);
  const row = (/** @type {Person} */ person) => seatRow(session, person);

  function draw() {
    const { players, sitting_out, rules, member, you, status } = session.view;
    fill(list, players.map(row));
    fill(bench, sitting_out.map(row));
    sittingOut.hidden = !sitting_out.length;
    const hasRoom = status === "lobby" && players.length < GAMES[rules.base].seats;
    addBot.hidden = !hasRoom || !(member?.host || member?.stand_in);
    addPencil.hidden = !hasRoom || !member?.host || isOneDevice;
    share.hidden = !hasRoom || !you || isShared(session);
  }

  const adding = h("div", { class: "stack tight adding" }, addBot, share, addPencil);
  const element = h("div", { class: "stack tight" }, list, sittingOut, adding);
  return { element, draw };
}

/** @param {Session} session @param {Person} person */
function seatRow(session, person) {
  const { member, stand_in } = session.view;
  const { name, bot } = person;
  const roles = [
    person.seat === member?.seat && pgettext("a player is", "you"),
    person.host && pgettext("a player is", "host"),
    name === stand_in && pgettext("a player is", "standing in"),
    bot &&
      (name.toLowerCase().startsWith(botTitle(bot).toLowerCase())
        ? pgettext("a player is", "bot")
        : // Translators: {level} is a rank, like "captain".
          pgettext("a player is", "{level} bot", { level: botRank(bot) })),
    person.by_mail && pgettext("a player is", "by mail"),
    person.pencil
      ? pgettext("a player is", "no phone")
      : person.needs_link
        ? pgettext("a player is", "needs a new link")
        : isAbsent(person) && pgettext("a player is", "away"),
  ];
  const hasChoices = seatChoices(session, person).length > 0;
  return h(
    "li",
    null,
    h(
      "span",
      { class: "grow" },
      h("bdi", { class: "seat-name" }, name),
      " ",
      h("small", { class: "muted" }, roles.filter(Boolean).join(", ")),
    ),
    h("span", { class: ["small unbroken", !person.placed && "muted"] }, stateOf(session, person)),
    hasChoices &&
      iconButton(
        "more",
        _("Options for {player}", { player: name }),
        () => openSeat(session, person),
        {
          "data-key": `seat ${person.seat}`,
        },
      ),
  );
}

/** @param {Session} session @param {Person} person */
function stateOf({ view }, person) {
  const { state, placed, pencil } = person;
  if (state === "sunk") return pgettext("a player is", "sunk");
  if (state === "resigned") return pgettext("a player is", "resigned");
  if (!state || view.status !== "lobby") return null;
  if (placed) return [icon("check"), " ", pgettext("a player is", "ready")];
  return pencil || isAbsent(person)
    ? pgettext("a player has", "no ships")
    : pgettext("a player is", "placing…");
}
