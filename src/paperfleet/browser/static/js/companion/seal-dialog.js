/** The dialog for seals: one's own, kept apart, and the lines from the others' letters. */

import { askRules } from "../game/rules-api.js";
import { entry } from "../game/sheet.js";
import { button, iconButton } from "../lib/buttons.js";
import { ask, openDialog } from "../lib/dialog.js";
import { field, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { action } from "../lib/notify.js";
import { copyText } from "../lib/share.js";
import { isolated } from "../lib/words.js";
import { withEntry } from "./draft.js";

/** @param {import("./state.js").CompanionPage} page */
export async function showSeals(page) {
  const oninput = () => page.change({ lines: box.value });
  const props = { class: "mono", rows: 3, spellcheck: "false", oninput };
  const box = h("textarea", props, page.game.lines);
  const [mine, theirs] = [h("div", { class: "stack tight" }), h("div", { class: "stack tight" })];
  const error = h("p", { class: "error", role: "alert" });
  const verdicts = h("ul", { class: "ruled small", "aria-live": "polite" });

  async function show() {
    const { notebook } = page.game;
    /** @type {import("./types.js").Sheet} */
    const sheet = await askRules("/ui/companion/sheet", notebook);
    const linesOf = (/** @type {string} */ name) => entry(sheet.revealed, name) ?? [];
    const others = notebook.players.filter((name) => name !== notebook.me && linesOf(name).length);
    fill(
      mine,
      entry(notebook.seals, notebook.me)
        ? ownSeal(linesOf(notebook.me))
        : h("div", null, button(_("Seal my fleet"), sealMine, { icon: "lock" })),
    );
    fill(
      theirs,
      others.map((name) => keptLines(name, linesOf(name))),
    );
    fill(
      verdicts,
      sheet.verdicts.map((verdict) => h("li", null, verdict)),
    );
    fill(error, sheet.fault?.message);
  }

  /** @param {string} name @param {string[]} lines */
  function keptLines(name, lines) {
    const label = _("Remove {player}’s lines", { player: isolated(name) });
    async function remove() {
      const text = _("Do this only if you entered them wrongly. A seal must never change.");
      if (!(await ask({ title: label, text, yes: _("Remove them"), danger: true }))) return;
      const { notebook } = page.game;
      const fleets = withEntry(notebook.fleets, name, undefined);
      const seals = withEntry(notebook.seals, name, undefined);
      const keys = withEntry(notebook.keys, name, undefined);
      page.change({ notebook: { ...notebook, fleets, seals, keys } });
      await show();
    }
    const kept = h("pre", { class: "grow small", translate: "no" }, lines.join("\n"));
    return h("div", { class: "seat" }, kept, iconButton("trash", label, remove));
  }

  /** @param {string} lines */
  async function add(lines) {
    const body = { ...page.game.notebook, lines, add: true };
    const reveals = await askRules("/ui/companion/reveals", body);
    page.change({ notebook: { ...page.game.notebook, ...reveals } });
  }

  async function addTyped() {
    fill(verdicts);
    await add(box.value);
    box.value = "";
    page.change({ lines: null });
    await show();
  }

  async function sealMine() {
    const { rules, me, fleets } = page.game.notebook;
    const { send, keep } = await askRules("/ui/seal", { rules, name: me, fleet: fleets[me] });
    await add(`${send}\n${keep}`);
    await show();
  }

  await show();
  const form = h(
    "form",
    { class: "stack tight", onsubmit: action(addTyped, error) },
    h("h3", null, _("From the others’ letters")),
    theirs,
    field(
      // Translators: Keep "Seal", "Fleet" and "Key", which start lines of a record.
      _("Seal, Fleet and Key lines"),
      box,
      _("Paste each as it comes. What is here already stays."),
    ),
    error,
    verdicts,
    h("div", { class: "row end" }, h("button", { class: "button primary" }, _("Save and check"))),
  );
  const about = _("In a game by letter, a seal proves at the end that your ships never moved.");
  openDialog(_("Seals and revealed fleets"), h("p", null, about), mine, form).classList.add("wide");
}

/** @param {string[]} lines the seal's, then the secret ones */
function ownSeal([seal = "", ...secret]) {
  const keep = secret.join("\n");
  const copySeal = () => copyText(seal, _("Your seal is copied. It is safe to send."));
  return [
    h("h3", null, _("Your seal, for your first letter")),
    h("pre", { class: "send small", translate: "no" }, seal),
    h("div", null, button(_("Copy my seal"), copySeal, { icon: "copy" })),
    h(
      "details",
      null,
      h("summary", null, _("Your fleet and key: secret until the end")),
      h(
        "div",
        { class: "stack tight" },
        h("pre", { class: "keep small", translate: "no" }, keep),
        h(
          "div",
          null,
          button(_("Copy my fleet and key"), () => copyText(keep), { icon: "copy" }),
        ),
      ),
    ),
    keepSafeNote(),
  ];
}
