/** The public page's checker and board. The server judges: this page knows no answer. */

import { api } from "../lib/api.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { noted, withWholePositions } from "./positions.js";

const base = `/ui/series/hosted/${byId("checker").dataset.series}`;
const mystery = byId("mystery", HTMLSelectElement);
const targets = [...mystery.options].map((option) => option.value);
const needed = targets.includes("final") ? ["final"] : targets;
/** The server's word for each mystery that was solved. @type {Map<string, string>} */
const proofs = new Map();

async function check() {
  const verdict = fill(byId("verdict"));
  const body = { mystery: mystery.value, position: byId("position", HTMLInputElement).value };
  const { right, read, proof, notes } = await api(`${base}/check`, { body, timeout: 70_000 });
  if (right) proofs.set(body.mystery, proof);
  const isFinished = needed.every((target) => proofs.has(target));
  byId("sign").hidden = !isFinished;
  byId("how-to-sign").hidden = isFinished;
  fill(
    verdict,
    icon(right ? "check" : "close"),
    h("b", null, " ", right ? _("That's it!") : _("Not there."), " "),
    withWholePositions(
      right
        ? _("The cache is at {position}.", { position: read })
        : _("{position} is not the place.", { position: read }),
    ),
    notes && [" ", noted(notes)],
    right && isFinished && [" ", _("You can sign the board below.")],
  ).classList.toggle("problem", !right);
}

async function sign() {
  const body = { name: byId("finisher", HTMLInputElement).value, proofs: [...proofs.values()] };
  await api(`${base}/finishers`, { body });
  location.hash = "finishers";
  location.reload();
}

byId("guess").addEventListener("submit", action(check, byId("guess-error")));
byId("sign").addEventListener("submit", action(sign, byId("sign-error")));
