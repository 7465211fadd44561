/** The coach's review, once a game is over. */

import { api, request } from "../../lib/api.js";
import { button } from "../../lib/buttons.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";

/** A record with a false report can't be replayed. @param {import("./types.js").LinkGame} game */
export function reviewSection({ side, sheet }) {
  if (!sheet?.winners.length || !sheet.rounds.length || sheet.cheats.length) return null;
  const view = sheet;

  async function review() {
    const { showReview } = await import("../../coach/review.js");
    const call = { anywhere: true, timeout: 70_000 };
    const record = await (await request("/ui/by-link/record", { ...call, body: { side } })).blob();
    const ask = (/** @type {string} */ path) =>
      api(`/ui/records${path}`, { ...call, body: record });
    await showReview({ view, ask }, section);
  }

  const section = h(
    "section",
    { class: "review stack tight" },
    h("h2", { tabindex: -1 }, _("Review")),
    h("p", { class: "muted" }, _("Which rounds mattered most, and who had the luck?")),
    button(_("Review the game"), review, { icon: "target" }),
  );
  return section;
}
