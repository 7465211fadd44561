/** Links that another device can open, with their QR codes. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { isStatic, pageUrl } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { copyText } from "../lib/share.js";

/** @typedef {{url: string, qr?: string, local_only?: boolean}} Link */

/**
 * The server knows the address that phones must use. Failing that, this browser's will do.
 * @param {string} path
 * @returns {Promise<Link>}
 */
export async function linkTo(path) {
  const url = pageUrl(path);
  const asking = isStatic ? api("/ui/qr", { body: { url } }) : api("/ui/link", { body: { path } });
  return { url, ...(await asking.catch(() => null)) };
}

/** @param {Link} link */
export const qrCode = ({ qr }) =>
  qr && h("img", { class: "qr", src: qr, alt: _("A QR code of the link") });

/** @param {Link} link */
export const copyButton = ({ url }) =>
  button(_("Copy the link"), () => copyText(url, _("The link is copied.")), {
    icon: "copy",
    kind: "small",
  });

/** On a device that can hand a link to a messenger. @param {Link} link */
export const shareButton = ({ url }) =>
  "share" in navigator &&
  button(
    _("Send the link"),
    () =>
      navigator
        .share({ url })
        .catch(({ name }) =>
          name === "AbortError" ? undefined : copyText(url, _("The link is copied.")),
        ),
    { icon: "upload", kind: "small" },
  );

/** @param {Link} link */
export const reachNote = ({ local_only }) =>
  local_only &&
  h(
    "p",
    { class: "note small" },
    _(
      "Only this computer can open the link. The window that paperfleet was started in says how to let phones in.",
    ),
  );

/** @param {string} title @param {string} text @param {string} path */
export async function showLink(title, text, path) {
  const link = await linkTo(path);
  const address = h("p", { class: "mono small link-text", translate: "no" }, link.url);
  const centred = h(
    "div",
    { class: "stack tight link-card" },
    qrCode(link),
    address,
    copyButton(link),
  );
  openDialog(title, h("p", null, text), centred, reachNote(link));
}
