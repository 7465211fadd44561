/** The invitation to a room: its code, link and QR code. */

import { fill, h } from "../lib/dom.js";
import { richText } from "../lib/i18n.js";
import { copyButton, linkTo, qrCode, reachNote } from "../widgets/links.js";

/** @param {string} code */
export function invitation(code) {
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
