/** Asking about the sheet in words. */

import { answer } from "../game/questions.js";
import { shipTitle } from "../game/titles.js";
import { openDialog } from "../lib/dialog.js";
import { field, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, announce } from "../lib/notify.js";
import { isolated } from "../lib/words.js";

/** @param {import("./state.js").RoomPage} page */
export function openQuestions(page) {
  const opponent = () => page.opponent?.name ?? "";
  // Translators: Each example must have a word of the lists "words in a typed question".
  const examples = _(
    "Try “what hit {player}’s {ship}”, “what is free in row C”, “column 3”, “C3”, “round 2”, “last round”, “my ships” or “whose turn”.",
    { player: isolated(opponent()), ship: shipTitle(page.session.view.rules.ships[0]?.name ?? "") },
  );
  const question = h("input", { autocomplete: "off", autofocus: true, enterkeyhint: "send" });
  const reply = h("p", null, examples);

  function respond() {
    const text = answer(question.value, page.session.view, opponent()) ?? examples;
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
