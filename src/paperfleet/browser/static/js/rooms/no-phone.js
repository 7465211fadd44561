/** A seat for someone with only a pencil. Their fleet is sent once, and never comes back. */

import { report } from "../game/reports.js";
import { api, request } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { saveFile } from "../lib/share.js";
import { isolated, labelled } from "../lib/words.js";
import { sheetChooser } from "../widgets/paper.js";
import { placeBehindCover } from "./cover.js";
import { nameForm } from "./joining.js";

/** @typedef {import("./session.js").Session} Session */

const PDF_TIMEOUT_MS = 70_000;

/** @param {Session} session */
export function addPencilPlayer(session) {
  /** @param {string} name */
  async function add(name) {
    const { players } = await session.call("POST", "/pencil-players", { name });
    dialog.close();
    offerFleet(session, players.at(-1));
  }

  const about = h("p", null, _("They keep their own sheet, and you call their shots for them."));
  const dialog = openDialog(_("Someone with no phone"), about, nameForm(_("Add"), add, "", false));
}

/** @param {Session} session @param {{seat: number, name: string}} person */
export function offerFleet(session, { seat, name }) {
  const { paperField, largeField, query } = sheetChooser();
  const who = isolated(name);
  const save = (/** @type {unknown} */ ships) =>
    session.call("PUT", `/seats/${seat}/fleet`, { ships });

  function enter() {
    dialog.close();
    return placeBehindCover({ name, rules: session.view.rules, save });
  }

  /** The sheet is handed over only once its fleet is the one in play. */
  async function print() {
    const { rules, players } = session.view;
    const { ships } = await api(`${session.path}/fleet/random`);
    const names = players.map((player) => player.name);
    const body = {
      rules,
      players: names,
      me: name,
      fleets: { [name]: ships },
      moves: [],
      ships: true,
    };
    const path = `/ui/companion/pdf?${query()}`;
    const sheet = await (await request(path, { body, timeout: PDF_TIMEOUT_MS })).blob();
    await save(ships);
    saveFile(`paperfleet-${session.code}-seat-${seat}.pdf`, sheet);
    dialog.close();
    toast(_("{player}’s sheet is saved. Print it without looking.", { player: who }));
  }

  const dialog = openDialog(
    _("{player}’s ships", { player: who }),
    h(
      "div",
      { class: "stack tight" },
      h(
        "p",
        null,
        _("Pass this device to {player}, to enter the ships they have drawn.", { player: who }),
      ),
      button(_("Enter them in secret"), enter, { icon: "lock" }),
    ),
    h(
      "div",
      { class: "stack tight ruled-off" },
      h(
        "p",
        null,
        _(
          "Or print a sheet with a random fleet on it. Wait until everyone has joined and the grid is chosen, as it shows both.",
        ),
      ),
      paperField,
      largeField,
      button(_("Print a sheet"), print, { icon: "print" }),
    ),
  );
}

/**
 * What a pencil player must write down after their salvo.
 * @param {Session} session
 * @param {import("../game/types.js").Round} round
 */
export function showReportsToRead(session, round) {
  const { players, rules } = session.view;
  const wasAimedAt = (/** @type {import("../game/types.js").Player} */ { name, state }) =>
    (state === "in" || Object.hasOwn(round.sunk, name)) &&
    (rules.base === "paper" || name !== round.player);
  const salvo = ngettext(
    "Round {round}, {spelled} shot: {cells}.",
    "Round {round}, {spelled} shots: {cells}.",
    round.shots.length,
    { round: round.round, cells: round.shots.join(", ") },
  );
  const lines = players
    .filter(wasAimedAt)
    .map(({ name }) =>
      h("li", null, h("b", null, labelled(isolated(name), "")), report(round, name)),
    );
  const dialog = openDialog(
    _("Read this to {player}", { player: isolated(round.player) }),
    h("p", null, salvo),
    h("ul", { class: "ruled read-aloud" }, lines),
    button(_("Done"), () => dialog.close(), { kind: "primary" }),
  );
}
