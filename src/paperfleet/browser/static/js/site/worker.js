/** The engine's worker. It answers one request at a time, and stores changes before it answers. */

import { commitEntries, readEntries } from "./entries.js";
import { DownloadError, startPython } from "./python.js";

/**
 * @typedef {{room: string, peer: string, request: string, resumed: boolean}} Guest see `guests.py`
 * @typedef {{method: string, path: string, token: string, content: Uint8Array, language: string, guest?: Guest}} Question
 * @typedef {{status: number, type: string, content: Uint8Array<ArrayBuffer>, changed: boolean}} Answer
 * @typedef {"download" | "stuck" | "crash" | "storage_full" | "storage_blocked"} Fault
 */

const STORAGE_BLOCKED = 507;

/** @type {ReturnType<typeof startPython>} */
let python;
/** @type {import("./entries.js").Snapshot | null} */
let snapshot = null;
let queue = Promise.resolve();

/** @param {Question} question @returns {Promise<Answer | {fault: Fault}>} */
async function respond(question) {
  const answer = await python;
  for (;;) {
    snapshot = await readEntries(snapshot).catch(() => null);
    const [status, type, content, changes] = await answer(question, snapshot?.entries);
    const changed = changes.length > 0;
    try {
      if (status === STORAGE_BLOCKED) return { fault: "storage_blocked" };
      if (!changed || (snapshot && (await commitEntries(snapshot, changes)))) {
        return { status, type, content, changed };
      }
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return { fault: isFull ? "storage_full" : "storage_blocked" };
    }
  }
}

/** @param {unknown} error @returns {{fault: Fault}} */
function failure(error) {
  if (error instanceof DownloadError) return { fault: "download" };
  console.error(error);
  return { fault: "crash" };
}

self.onmessage = ({ data: { id, question, root, description } }) => {
  if (!question) {
    python = startPython(new URL(root), description);
    python.then(() => ({}), failure).then((reply) => postMessage({ id, ...reply }));
    return;
  }
  queue = queue.then(async () => postMessage({ id, ...(await respond(question).catch(failure)) }));
};
postMessage({}); // the page waits to hear that this script has loaded
