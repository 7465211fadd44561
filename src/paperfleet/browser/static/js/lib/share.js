/** Copying and saving, in ways that also work over plain HTTP. */

import { request } from "./api.js";
import { openDialog } from "./dialog.js";
import { field, h } from "./dom.js";
import { _ } from "./i18n.js";
import { toast, topLayer } from "./notify.js";

/**
 * Copy text and say so. If the browser won't, show the text to be copied by hand.
 * @param {string} text
 * @param {string} [done]
 */
export async function copyText(text, done = _("Copied.")) {
  if (copySelection(text) || (await copyByClipboard(text))) return toast(done);
  const box = h("textarea", { readonly: true, rows: 3 }, text);
  openDialog(_("Copy this"), field(_("Select it, then choose Copy"), box));
  box.select();
}

/** @param {string} text */
function copySelection(text) {
  const focused = document.activeElement;
  const box = h("textarea", { class: "visually-hidden", readonly: true }, text);
  box.style.setProperty("position", "fixed");
  topLayer().append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/** @param {string} text */
async function copyByClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} filename @param {Blob | string} content */
export function saveFile(filename, content) {
  const blob = content instanceof Blob ? content : new Blob([content], { type: "text/plain" });
  const link = h("a", { href: URL.createObjectURL(blob), download: filename, hidden: true });
  topLayer().append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Save what the server answers, which a plain link can't do when it takes a token or a body.
 * @param {string} filename
 * @param {string} path
 * @param {import("./api.js").Call} [call]
 */
export async function download(filename, path, call) {
  const response = await request(path, { timeout: 70_000, ...call });
  saveFile(filename, await response.blob());
}
