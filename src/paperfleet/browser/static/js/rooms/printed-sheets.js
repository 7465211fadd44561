/** A sheet on paper shows the rules as they were, so changing them needs a second thought. */

import { ask } from "../lib/dialog.js";
import { _, ngettext } from "../lib/i18n.js";
import { isolated, listing } from "../lib/words.js";

let warnedOf = "";

/** It asks once for each sheet. @param {import("../game/types.js").View} view */
export async function mayChangeRules({ code, players, notices }) {
  const names = players.filter((p) => p.pencil && p.placed).map(({ name }) => isolated(name));
  const sheets = `${code} ${notices.findLast(({ kind }) => kind === "pencil_fleet")?.id}`;
  if (!names.length || warnedOf === sheets) return true;
  const text = ngettext(
    "{players} has a sheet on paper for these rules, and will need a new one.",
    "{players} have sheets on paper for these rules, and will need new ones.",
    names.length,
    { players: listing(names) },
  );
  const agreed = await ask({ title: _("Change the rules?"), text, yes: _("Change them") });
  if (agreed) warnedOf = sheets;
  return agreed;
}
