/** Reading a typed room code. */

import { readFragment, tidyGameLink } from "../lib/game-links.js";

// A new code has 6 characters, or more if the server's first tries were taken.
const CODE = /^[A-Z0-9]{6,12}$/;

/**
 * Takes a code in any case, with spaces or dashes, or a whole link. The server checks its letters.
 * @param {string} text
 */
export function readRoomCode(text) {
  const typed = tidyGameLink(text.normalize("NFKC").trim());
  const [, linked, fragment = ""] = typed.match(/\/g\/(?:\S*[?&]id=)?(\w+)[^#\s]*(#\S*)?/) ?? [];
  const code = (linked ?? typed).replace(/[^a-z0-9]/gi, "").toUpperCase();
  return CODE.test(code) ? { code, ...readFragment(fragment) } : null;
}
