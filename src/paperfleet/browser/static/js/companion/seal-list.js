/** The list of the seals made in this browser, each with its fleet and key. */

import { button, iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, locale, richText } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { copyText, saveFile } from "../lib/share.js";
import { seals } from "./storage.js";

/** @typedef {import("./storage.js").StoredSeal} StoredSeal */

let isStored = true;

/** @param {Omit<StoredSeal, "made">} lines */
export function addSeal(lines) {
  isStored = seals.update((all) => [{ ...lines, made: Math.floor(Date.now() / 1000) }, ...all]);
  drawSeals();
  byId("seals").querySelector("h2")?.focus();
}

export function drawSeals() {
  const all = seals.get();
  byId("seals").hidden = !all.length;
  fill(byId("seals"), all.map(drawSeal), all.length > 0 && keepSafeNote());
}

/** @param {StoredSeal} seal @param {number} index */
function drawSeal({ send, keep, made }, index) {
  const when = new Date(made * 1000).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const [first, later] = [
    _("Copy this into your first letter:"),
    _("Keep these secret until the game is over:"),
  ];
  const text = `# ${first}\n${send}\n\n# ${later}\n${keep}\n`;
  const b = (/** @type {string} */ words) => h("b", null, words);

  async function forget() {
    const warning = _("Unless you have a copy of the key, nobody can ever check this seal.");
    if (
      !(await ask({
        title: _("Forget this seal?"),
        text: warning,
        yes: _("Forget it"),
        danger: true,
      }))
    )
      return;
    seals.update((all) => all.filter((seal) => seal.send !== send));
    drawSeals();
  }

  const kept = isStored
    ? _("This browser remembers them, but keep a copy too.")
    : _("This browser can’t remember them: save them now.");
  return h(
    "section",
    { class: ["card stack tight seal", index > 0 && "no-print"] },
    h(
      "div",
      { class: "row spread" },
      // Translators: {when} is a date and a time.
      h("h2", { tabindex: -1, class: "grow" }, _("Sealed {when}", { when })),
      iconButton("trash", _("Forget this seal"), forget, { kind: "quiet no-print" }),
    ),
    h("p", null, h("b", null, _("Copy this into your first letter."))),
    h("pre", { class: "send", translate: "no" }, inWholeGroups(send)),
    h(
      "p",
      null,
      richText("<b>Keep these secret until the end,</b> then send them.", { b }),
      " ",
      kept,
    ),
    h("pre", { class: "keep", translate: "no" }, inWholeGroups(keep)),
    h(
      "div",
      { class: "row no-print" },
      button(_("Copy the seal"), () => copyText(send), { icon: "copy" }),
      button(_("Save all"), () => saveFile("paperfleet-seal.txt", text), { icon: "download" }),
      index === 0 && button(_("Print"), () => print(), { icon: "print" }),
    ),
  );
}

/** A line may break between a code's groups, but not within a ship's ends. @param {string} lines */
const inWholeGroups = (lines) =>
  lines
    .split(/(\b[A-Z]\d+-[A-Z]\d+\b)/)
    .map((part, index) => (index % 2 ? h("span", { class: "unbroken" }, part) : part));
