/** Calls to the owner's routes, and sending files to them. */

import { ApiError, api } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";

const MAX_FILE_BYTES = 10_000_000;
const TOO_LARGE = _("A file may have {most} MB. Try zipping it.", { most: MAX_FILE_BYTES / 1e6 });

/** A worker may have to start first, so these wait longer. @param {object} body */
export const toolCall = (body) => ({ body, timeout: 70_000, anywhere: true });

/** @param {string} name @param {object} body */
export const callTool = (name, body) => api(`/ui/series/${name}`, toolCall(body));

/** Something that the owner can put right, shown as the server's refusals are. @param {string} text */
export const problem = (text) => new ApiError("bad_series", text, 400);

/** A file in base 64. @param {File} file @returns {Promise<string>} */
export function encoded(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE_BYTES) throw problem(TOO_LARGE);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(problem(_("It can't be read. Choose it again.")));
    reader.readAsDataURL(file);
  });
}

/**
 * Do some work on a file, and name the file in any refusal.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 */
export async function naming(name, work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ApiError && [400, 413].includes(error.status))) throw error;
    const blanks = { file: name, line: error.line ?? 0, problem: error.message };
    throw problem(
      error.line ? _("{file}, line {line}: {problem}", blanks) : _("{file}: {problem}", blanks),
    );
  }
}

/**
 * Call `work` with each file that is chosen. After a refusal the same file can be chosen again.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} place for the refusal
 * @param {(file: File) => Promise<unknown>} work
 */
export function onFile(input, place, work) {
  const read = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      await naming(file.name, async () => {
        if (file.size > MAX_FILE_BYTES) throw problem(TOO_LARGE);
        await work(file);
      });
    } catch (error) {
      input.value = "";
      throw error;
    }
  };
  input.addEventListener("change", action(read, place));
}
