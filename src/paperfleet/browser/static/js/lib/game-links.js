/** A game's link: what its fragment holds, and mending what a messenger does to it. */

const TABLE = /^join-([0-9a-f]{32})-?/;

/**
 * It drops invisible characters and a sentence's last marks, and turns `%23` back into `#`.
 * @param {string} link
 */
export function tidyGameLink(link) {
  return link
    .replace(/(%[89a-f][0-9a-f])+/gi, decodedIfWhole)
    .replace(/\p{Cf}/gu, "")
    .replace(/%(25)?23/, "#")
    .replace(/(%2[0279]|%3E|[^\w/=-])+$/i, "");
}

/** @param {string} escapes */
function decodedIfWhole(escapes) {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes;
  }
}

/**
 * `table` is the key to a table that a phone hosts, and `token` opens a seat.
 * @param {string} fragment with or without its `#`
 */
export function readFragment(fragment) {
  const text = tidyGameLink(fragment).replace(/^#/, "");
  const token = text.replace(TABLE, "").match(/^[\w.-]{16,200}/)?.[0];
  return { table: text.match(TABLE)?.[1] ?? null, token: token ?? null };
}

/** @param {{table?: string | null, token?: string | null}} parts */
export function writeFragment({ table, token }) {
  const text = [table && `join-${table}`, token].filter(Boolean).join("-");
  return text && `#${text}`;
}
