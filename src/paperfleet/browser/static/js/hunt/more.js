/** The More tab: the team's link, importing and saving files, and deleting the hunt. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { go, isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { saveFile } from "../lib/share.js";
import { showLink } from "../widgets/links.js";
import { logOf } from "./entries.js";
import { cachesButton, findsButton } from "./files.js";

/** @param {import("./main.js").Page} page @param {import("./types.js").View} view */
export function morePanel(page, view) {
  const { hunt } = page;
  const warning = _(
    "Whoever has this link can see and change the hunt. It is also your way back in.",
  );
  const share = () => showLink(_("Your team's link"), warning, `/hunt#${hunt.token}`);
  const saveLog = () => saveFile("hunt.txt", logOf(hunt.get(), hunt.drafts()));
  const offline = window.isSecureContext
    ? _("This page opens and works with no signal.")
    : _(
        "With no signal, keep this page open: it needs HTTPS to open offline. Your entries are kept either way.",
      );

  async function deleteHunt() {
    const text = isStatic
      ? _("It goes for good. You may want to save the log first.")
      : _("It goes for the whole team, and for good. You may want to save the log first.");
    if (!(await ask({ title: _("Delete this hunt?"), text, yes: _("Delete"), danger: true })))
      return;
    if (hunt.syncError?.code !== "unknown_hunt") {
      await api("/ui/hunts", { method: "DELETE", token: hunt.token });
    }
    hunt.forget();
    go("/hunt", { replace: true });
  }

  const parts = [
    isStatic
      ? section(
          _("On this device"),
          _("This hunt is kept only here. To pass it on, save its log."),
          keepSafeNote(),
        )
      : section(_("Team"), offline, button(_("Share the link"), share, { icon: "link" })),
    section(
      _("Files"),
      _(
        "Finds come from field notes, or from a GPX that marks them. You are asked what each held.",
      ),
      findsButton(page),
      (!view.series || view.series_gone) && cachesButton(page, _("Load the series' caches")),
      button(_("Save the log"), saveLog, { icon: "download" }),
    ),
    h(
      "div",
      { class: "row spread" },
      view.series &&
        !view.series_gone &&
        h("a", { class: "button quiet", href: `/series/${view.series}` }, _("The series' page")),
      h("a", { class: "button quiet", href: "/hunt" }, _("All hunts")),
      button(_("Delete this hunt"), deleteHunt, { icon: "trash", kind: "quiet danger" }),
    ),
  ];
  return { parts, update() {} };
}

/** @param {string} title @param {string} text @param {...import("../lib/dom.js").Child} controls */
const section = (title, text, ...controls) =>
  h(
    "div",
    { class: "card stack tight" },
    h("h2", null, title),
    h("p", { class: "small muted" }, text),
    ...controls,
  );
