/** What the frame of every page does. */

import { followChoice, openLanguages } from "./language-choice.js";
import { action } from "./notify.js";
import { applyPrintSize, openReadingSettings } from "./reading.js";

// The link past the masthead must not change the fragment, where pages keep a token or a place.
document.querySelector(".skip-link")?.addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main")?.focus();
});

document.getElementById("languages")?.addEventListener("click", action(openLanguages));
followChoice();

document.getElementById("reading-settings")?.addEventListener("click", action(openReadingSettings));
addEventListener("storage", applyPrintSize);
applyPrintSize();
