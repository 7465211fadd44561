/** With no server, this phone hosts the table. */

import { ApiError } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { go } from "../lib/edition.js";
import { writeFragment } from "../lib/game-links.js";
import { _ } from "../lib/i18n.js";
import { newTableKeys } from "../peers/keys.js";
import { checkCanConnect, keepTable } from "../peers/storage.js";
import { openGame } from "../site/openings.js";

export const offerPassAndPlay = () =>
  ask({
    title: _("No signal"),
    text: _("With no signal at all, you can still play by passing one phone round."),
    yes: _("Pass and play"),
  });

/** @param {import("../site/openings.js").NewGame} body */
export async function hostTable(body) {
  checkCanConnect();
  const { table, keys } = await newTableKeys();
  const { code, token } = await openGame(body);
  if (!keepTable(table, { room: code, host: body.name, keys }))
    throw new ApiError(
      "storage_full",
      _("This browser can’t save the game, so nothing has changed."),
      507,
    );
  go(`/g/${code}${writeFragment({ table, token })}`);
}
