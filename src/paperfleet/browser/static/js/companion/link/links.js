/** Sending one's link, and pasting the other's. */

import { button } from "../../lib/buttons.js";
import { h } from "../../lib/dom.js";
import { pageUrl } from "../../lib/edition.js";
import { _, pgettext } from "../../lib/i18n.js";
import { action } from "../../lib/notify.js";
import { copyText } from "../../lib/share.js";

const ONLY_HERE = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/**
 * @param {string} code
 * @param {string} label of the button
 * @param {boolean} isUrgent
 * @param {() => void} onSent
 */
export function sendControls(code, label, isUrgent, onSent) {
  const url = pageUrl(`/link#${code}`);
  const box = h("input", {
    ...{ class: "mono link-box", readonly: true, value: url, "aria-label": _("Your link") },
    onfocus: () => box.select(),
    oncopy: () => setTimeout(onSent),
  });

  async function copy() {
    await copyText(url, _("The link is copied. Paste it into your chat."));
    onSent();
  }

  async function share() {
    try {
      await navigator.share({ url });
      onSent();
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) await copy();
    }
  }

  const kind = isUrgent ? "primary large" : "";
  return [
    button(label, "share" in navigator ? share : copy, { icon: "link", kind, "data-key": "send" }),
    h(
      "div",
      { class: "link-row" },
      box,
      button(_("Copy"), copy, { icon: "copy", "data-key": "copy" }),
    ),
  ];
}

export const reachNote = () =>
  ONLY_HERE.test(location.hostname) &&
  h(
    "p",
    { class: "small muted" },
    _(
      "This address opens only on this computer, but your friend can paste the link into any paperfleet.",
    ),
  );

/** @param {string} label @param {(text: string) => Promise<unknown>} open */
export function pasteForm(label, open) {
  const error = h("p", { class: "error", role: "alert" });
  const box = h("input", {
    ...{ class: "link-box", "aria-label": label, placeholder: label, required: true },
    ...{ autocapitalize: "none", autocomplete: "off", spellcheck: "false", enterkeyhint: "go" },
    onfocus: () => box.select(),
    onpaste: () => setTimeout(() => form.requestSubmit()),
  });
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { class: "stack tight", onsubmit: action(() => open(box.value), error) },
    h(
      "div",
      { class: "link-row" },
      box,
      h("button", { class: "button" }, pgettext("verb", "Open")),
    ),
    error,
  );
  return form;
}
