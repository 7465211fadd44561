/** Offering to install the site as an app. Only some browsers let a page do that by a button. */

import { byId, fill } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";

function advice() {
  if (!matchMedia("(display-mode: browser)").matches) return _("paperfleet is installed here.");
  if (!isSecureContext) return _("Installing needs an address that starts with https.");
  if (!navigator.vendor.startsWith("Apple")) {
    return _(
      "Installed, paperfleet has its own icon, and the browser keeps its storage. In the browser’s menu, choose “Install” or “Add to Home screen”.",
    );
  }
  const how = isStatic
    ? _(
        "Safari never erases an installed app. Tap Share, then “Add to Home Screen” (on a Mac, “Add to Dock”). The app starts empty: save a copy here, and restore it there.",
      )
    : _(
        "Tap Share, then “Add to Home Screen”. If it opens empty, save a copy here and restore it there.",
      );
  const links = _(
    "A link that you tap still opens in Safari. For a game by link, copy each link and paste it in the app.",
  );
  return `${how} ${links}`;
}

export function offerInstall() {
  const [words, row] = [byId("how-to-install"), byId("install-row")];
  fill(words, advice());
  addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
    offer.preventDefault();
    row.hidden = false;
    byId("install").onclick = () => {
      row.hidden = true;
      offer.prompt();
    };
  });
  addEventListener("appinstalled", () => fill(words, _("paperfleet is installed here.")));
}
