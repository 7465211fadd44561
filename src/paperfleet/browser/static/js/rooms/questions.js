/** Asking about the sheet in words. */

import { answer, examples } from "../game/questions.js";
import { openDialog } from "../lib/dialog.js";
import { field, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, announce } from "../lib/notify.js";

/** @param {import("./state.js").RoomPage} page */
export function openQuestions(page) {
  const opponent = () => page.opponent?.name ?? "";
  const help = examples(page.session.view, opponent());
  const question = h("input", { autocomplete: "off", autofocus: true, enterkeyhint: "send" });
  const reply = h("p", null, help);

  function respond() {
    const text = answer(question.value, page.session.view, opponent()) ?? help;
    fill(reply, text);
    announce(text);
    question.select();
  }

  openDialog(
    _("Ask about the sheet"),
    h(
      "form",
      { class: "field-and-button", onsubmit: action(respond) },
      field(_("Your question"), question),
      h("button", { class: "button primary" }, _("Ask")),
    ),
    reply,
    page.session.me &&
      h("p", { class: "small muted" }, _("The box for shots takes questions too.")),
  );
}
