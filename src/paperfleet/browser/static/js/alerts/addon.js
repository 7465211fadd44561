/** Turn alerts need HTTPS, so their code is loaded only then. */

import { isStatic } from "../lib/edition.js";

/** @param {import("../rooms/addons.js").GamePage} game */
export default async function (game) {
  if (!isStatic && game.token && isSecureContext) (await import("./offer.js")).offerAlerts(game);
}
