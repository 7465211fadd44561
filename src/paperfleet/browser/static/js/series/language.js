/** The language of a series' files. It is part of the series, whatever the page is in. */

import { ask } from "../lib/dialog.js";
import { _ } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { languageList } from "../widgets/paper.js";

/** @param {import("./state.js").OpenSeries} series */
export function languageChanger(series) {
  const current = () => series.described.language.replace("_", "-");
  const list = languageList(current());

  async function change() {
    const language = list.value;
    list.value = current();
    const question = {
      title: _("Change the series' language?"),
      text: _(
        "Cards that are already hidden stay valid. The listings and the mysteries' names change, so update any that you have published.",
      ),
      yes: _("Change the language"),
    };
    if (!(await ask(question))) return;
    await series.edit("language", { language });
    toast(_("Saved."));
  }

  list.classList.add("series-paper");
  list.addEventListener("change", action(change));
  return { list, update: () => Object.assign(list, { value: current() }) };
}
