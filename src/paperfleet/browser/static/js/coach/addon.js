/** The coach on the game page. All but its two buttons is loaded when first asked for. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showError } from "../lib/notify.js";

/** @typedef {import("../rooms/addons.js").Overlay} Overlay */

/** @param {import("../rooms/addons.js").GamePage} game */
export default function (game) {
  /** @type {import("./types.js").Source} */
  const source = {
    get view() {
      return game.view;
    },
    ask: (path) => api(`/ui/games/${game.code}${path}`, { token: game.token, timeout: 70_000 }),
    showRound: game.showRound,
  };
  // A ship's places cover the hint's picture, which comes back when they go.
  /** @type {Record<"hint" | "places", Overlay | null>} */
  const pictures = { hint: null, places: null };
  const painter =
    (/** @type {"hint" | "places"} */ name) => (/** @type {Overlay | null} */ picture) => {
      pictures[name] = picture;
      if (name === "hint" && picture) pictures.places = null;
      game.overlay(pictures.places ?? pictures.hint);
    };

  /** @type {(() => Promise<void>) | undefined} */
  let toggleHint;
  const hint = button(
    _("Hint"),
    async () => {
      const { createHint } = await import("./hint.js");
      toggleHint ??= createHint(game, source, hint, painter("hint"));
      await toggleHint();
    },
    { icon: "hint", kind: "small", "aria-pressed": false },
  );
  game.slot("tools").append(hint);

  /** @type {ReturnType<typeof import("./places.js").createPlaces> | undefined} */
  let showPlaces;
  game.onBox(async (box) => {
    if (!showPlaces && !(game.view.hints_allowed && game.view.you)) return;
    const code = await import("./places.js").catch(showError);
    showPlaces ??= code?.createPlaces(game, source, painter("places"));
    showPlaces?.(box);
  });

  const review = h("section", { class: "review stack tight" });
  async function openReview() {
    const { showReview } = await import("./review.js");
    if (!review.firstChild) review.append(h("h2", { tabindex: -1 }, _("Review")));
    review.scrollIntoView({ block: "start" });
    await showReview(source, review);
  }
  const opener = button(_("Review"), openReview, {
    icon: "target",
    "aria-label": _("Review the game"),
  });
  game.slot("ending").append(opener);
  game.slot("after").append(review);

  game.onView((view) => {
    hint.hidden = !view.hints_allowed;
    opener.hidden = !view.rounds.length;
  });
}
