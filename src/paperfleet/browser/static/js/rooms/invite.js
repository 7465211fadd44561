/** The invitation to a room: its code, link and QR code. */

import { fill, h } from "../lib/dom.js";
import { pageUrl, tableKey } from "../lib/edition.js";
import { _, richText } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { isTableHere, thisTable } from "../peers/storage.js";
import { copyButton, linkTo, qrCode, reachNote, shareButton } from "../widgets/links.js";

/** @param {string} code */
export function invitation(code) {
  if (tableKey) return invitationToPhone(code);
  const element = h("div", { class: "invitation" });
  linkTo(`/g/${code}`).then((link) => {
    const words = h(
      "div",
      { class: "stack tight" },
      h(
        "p",
        { class: "small" },
        richText("Scan this, or go to {address} and type:", {
          address: h("b", { translate: "no" }, new URL(link.url).host),
        }),
      ),
      h(
        "p",
        { class: "room-code", translate: "no" },
        h("span", null, code.slice(0, 3)),
        h("span", null, code.slice(3)),
      ),
      h("div", null, copyButton(link)),
    );
    fill(element, qrCode(link), words, reachNote(link));
  });
  return element;
}

/** A code alone leads nowhere, as no server knows it. @param {string} code */
function invitationToPhone(code) {
  const path = `/g/${code}`;
  const link = { url: pageUrl(path) };
  const picture = h("div", { class: "qr" }); // the engine draws it, and may still be starting
  linkTo(path).then((drawn) => picture.replaceWith(qrCode(drawn) || ""));
  return h(
    "div",
    { class: "stack tight link-card" },
    picture,
    h("p", { class: "small center" }, _("Scan this with a phone’s camera, or send the link.")),
    h("div", { class: "row" }, shareButton(link), copyButton(link)),
    keeperNote(),
  );
}

/** Who can see the fleets, at a table that a phone hosts. */
export function keeperNote() {
  const table = thisTable();
  if (!table) return null;
  const text = isTableHere
    ? _("This phone keeps the game, and holds every fleet. Keep this page open while you play.")
    : _("{player}’s phone keeps the game, and holds every fleet.", {
        player: isolated(table.host),
      });
  return h("p", { class: "small muted center" }, text);
}
