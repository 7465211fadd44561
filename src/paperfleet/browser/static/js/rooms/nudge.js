/** A ready-made message for the player on turn, to send by any messenger. */

import { GAMES } from "../game/descriptions.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { field, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { copyText } from "../lib/share.js";
import { isolated } from "../lib/words.js";
import { linkTo } from "../widgets/links.js";

/** The link is the room's own, which opens nobody's seat. @param {import("../game/types.js").View} view */
export async function openNudge({ room, rules, turn, next_round }) {
  const [player, { url }] = [isolated(turn ?? ""), await linkTo(`/g/${room}`)];
  const game = GAMES[rules.base].title;
  const text = _("Ahoy, {player}! It’s your turn in our game of {game}, round {round}. {url}", {
    player,
    game,
    round: next_round ?? 1,
    url,
  });
  const message = h("textarea", { rows: 5 }, text);
  const copy = () => copyText(message.value, _("Copied. Paste it into a message."));
  const share = () =>
    navigator
      .share({ text: message.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copy()));
  const canShare = "share" in navigator;
  const buttons = h(
    "div",
    { class: "row end" },
    button(_("Copy the message"), copy, { icon: "copy", kind: canShare ? "" : "primary" }),
    canShare && button(_("Share"), share, { icon: "upload", kind: "primary" }),
  );
  openDialog(_("Nudge {player}", { player }), field(_("Message"), message), buttons);
}
