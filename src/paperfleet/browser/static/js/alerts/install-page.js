/** An installed app starts here with empty storage, so this page's fragment carries the seat. */

import { button } from "../lib/buttons.js";
import { byId, fill, h } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { copyText } from "../lib/share.js";
import { seatPath, seats } from "../rooms/storage.js";

const [, code, token] = location.hash.match(/^#(\w+):([\w.-]+)$/) ?? [];
const seat = code && token && seatPath(code, token);

if ("standalone" in navigator && navigator.standalone) {
  go(seat && !seats.get().length ? seat : "/", { replace: true });
} else if (seat) {
  const copy = () => copyText(location.origin + seat, _("The link is copied."));
  fill(
    byId("choices"),
    button(_("Copy the link"), copy, { icon: "copy" }),
    h("a", { class: "button quiet", href: seat }, _("Back to the game")),
  );
  byId("seat").hidden = false;
}
