/** A second table, for a crowd that is too large for one. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { go, isStatic } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { region } from "../lib/redraw.js";
import { forgetSeats, seatPath } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */

const CROWD = 8; // as in `rooms/second_table.py`

/** The address of a new seat there. @param {Session} session @param {string} name */
export async function joinSecondTable({ path }, name) {
  const { code, token } = await api(`${path}/second-table`, { body: { name } });
  return seatPath(code, token);
}

/** @param {Session} session */
export function crowdNote(session) {
  const { element, show } = region({ class: "note small table-note" });

  async function move() {
    const { member } = session.view;
    const text = _("You give up your seat here. The second table is a room of its own.");
    if (
      !member ||
      !(await ask({
        title: _("Move to a second table?"),
        text,
        yes: pgettext("to another table", "Move"),
      }))
    )
      return;
    const seat = await joinSecondTable(session, member.name);
    session.end(); // or the page would hear that its link has ended, before it has left
    try {
      await session.call("DELETE", `/seats/${member.seat}`);
      forgetSeats(session.code, session.token);
    } finally {
      go(seat);
    }
  }

  function draw() {
    const { players, second_table: code, member, you } = session.view;
    const isCrowd = players.filter(({ bot }) => !bot).length >= CROWD;
    const mayMove = Boolean(you && !member?.host && !isStatic);
    const text = code
      ? _("There is a second table. Its code is {code}.", { code })
      : isCrowd && _("That’s a crowd. At two tables, everyone gets more turns.");
    show(
      [text, mayMove],
      () =>
        text && [
          h("p", null, text),
          mayMove && button(_("Move to a second table"), move, { kind: "small" }),
        ],
    );
  }

  return { element, draw };
}
