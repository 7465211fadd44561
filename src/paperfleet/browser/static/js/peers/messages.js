/** A request and its answer, as they cross between phones. */

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path
 * @property {string} token
 * @property {string} language
 * @property {string} body JSON, or empty
 * @property {string} id the same each time that a change is sent. Empty for a question.
 * @property {number} [after] a view's version: answer once the game has another, or in a while
 */

export const MOST_REQUEST_BYTES = 65_536;
/** How long the host holds a request that waits for a change. */
export const HOLD_MS = 15_000;

const LONGEST = { method: 6, path: 5000, token: 200, language: 35, body: 65_536, id: 40 };

/** @param {any} data from a stranger @returns {data is Request} */
export const isRequest = (data) =>
  Object.entries(LONGEST).every(
    ([key, most]) => typeof data?.[key] === "string" && data[key].length <= most,
  );

/** A line with the status and the media type, and then the content. @param {Response} response */
export async function writeAnswer(response) {
  const head = `${response.status} ${response.headers.get("Content-Type")}\n`;
  return new Uint8Array(await new Blob([head, await response.arrayBuffer()]).arrayBuffer());
}

/** @param {ArrayBuffer} answer */
export function readAnswer(answer) {
  const bytes = new Uint8Array(answer);
  const end = bytes.indexOf("\n".charCodeAt(0));
  const [status, type] = new TextDecoder().decode(bytes.subarray(0, end)).split(" ");
  const content = status === "204" ? null : bytes.subarray(end + 1);
  return new Response(content, { status: Number(status), headers: { "Content-Type": type } });
}
