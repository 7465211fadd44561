/** What a call to the server or the engine holds, and how it fails. */

import { _ } from "./i18n.js";

export class ApiError extends Error {
  /**
   * @param {string} code the server's code, or "offline" if it could not be reached
   * @param {string} message
   * @param {number} status
   * @param {number} [line]
   */
  constructor(code, message, status, line) {
    super(message);
    this.code = code;
    this.status = status;
    this.line = line;
  }
}

/**
 * @typedef {object} Call
 * @property {string} [method] POST if there is a body, else GET
 * @property {unknown} [body] sent as JSON, unless it is a Blob or a File
 * @property {string | null} [token]
 * @property {number} [timeout] milliseconds to wait for the answer to begin
 * @property {AbortController} [controller]
 * @property {boolean} [anywhere] the route keeps nothing, so the engine may answer for the server
 * @property {boolean} [onDevice] ask the engine, on a page that has one
 */

/** The response, if it is a success. @param {Response} response */
export async function accepted(response) {
  if (response.ok) return response;
  const error = (await response.json().catch(() => null))?.error;
  const message =
    error?.message ?? _("The server isn't answering properly. Try again in a moment.");
  throw new ApiError(error?.code ?? "unavailable", message, response.status, error?.line);
}
