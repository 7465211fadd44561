/** The settings for weak eyes and for screen readers. */

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { changeReading, hasVoice, isVoiceMuted, reading, speak } from "./reading.js";

export function openReadingDialog() {
  const aboutVoice = isVoiceMuted()
    ? _("Sound is off. The speaker button turns it on.")
    : _("This device’s voice reads the news. Leave it off if you use a screen reader.");
  openDialog(
    _("Large print and speech"),
    setting("large", _("Large print"), _("Bigger letters, and plain digits.")),
    hasVoice && setting("aloud", _("Read aloud"), aboutVoice),
    setting("brief", _("Brief announcements"), _("What a round hit, without its cells.")),
  );
}

/** @param {"large" | "aloud" | "brief"} name @param {string} label @param {string} about */
function setting(name, label, about) {
  const box = h("input", { type: "checkbox", checked: reading.get()[name], onchange });

  function onchange() {
    changeReading({ [name]: box.checked });
    if (box.checked) speak(label);
  }

  return h(
    "label",
    { class: "check" },
    box,
    h("span", { class: "grow" }, label, h("small", null, about)),
  );
}
