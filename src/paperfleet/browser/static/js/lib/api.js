/**
 * Calls to the server, or to the engine on this device. Every failure is an `ApiError` whose
 * message is fit to show.
 */

import { hasEngine, isStatic } from "./edition.js";
import { language } from "./i18n.js";

const TIMEOUT_MS = 20_000;
/** When the engine could answer instead: how long the server gets, and how long it is then left. */
const [SHORT_TIMEOUT_MS, REST_MS] = [5000, 60_000];
let serverFailedAt = Number.NEGATIVE_INFINITY;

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

/**
 * The answer's JSON, or null if it has no body.
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function api(path, call) {
  const response = await request(path, call);
  if (response.status === 204) return null;
  return response.json().catch(() => Promise.reject(unreachable()));
}

/**
 * The successful response itself, for text, files and streams.
 * @param {string} path
 * @param {Call} [call]
 */
export async function request(path, call = {}) {
  if (isStatic || call.onDevice) return fromEngine(path, call);
  if (!(call.anywhere && hasEngine)) return fromServer(path, call);
  if (navigator.onLine && performance.now() > serverFailedAt + REST_MS) {
    try {
      return await fromServer(path, { ...call, timeout: SHORT_TIMEOUT_MS, controller: undefined });
    } catch (error) {
      if (!(error instanceof ApiError && ["offline", "unavailable"].includes(error.code)))
        throw error;
      serverFailedAt = performance.now();
    }
  }
  return fromEngine(path, call);
}

/** Start the engine ahead of the first call, if every call will go to it. */
export function startEngine() {
  if (!(isStatic || (hasEngine && !navigator.onLine))) return;
  transport()
    .then(({ start }) => start())
    .catch(() => {}); // the first call tells of a failure
}

const transport = () => import("../site/transport.js").catch(() => Promise.reject(unreachable()));

/** @param {string} path @param {Call} call */
async function fromEngine(path, call) {
  const response = await (await transport()).send(path, call);
  if (!response.ok) throw await refusal(response);
  return response;
}

/** @param {string} path @param {Call} call */
async function fromServer(path, call) {
  const { body, token, timeout = TIMEOUT_MS, controller = new AbortController() } = call;
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "Content-Type": "application/json" } : {});
  headers.set("Accept-Language", language);
  if (token) headers.set("Authorization", `Bearer ${encodeURI(token)}`);
  const timer = setTimeout(() => controller.abort(), timeout);
  const response = await fetch(path, {
    method: call.method ?? (body === undefined ? "GET" : "POST"),
    body: isJson ? JSON.stringify(body) : body,
    headers,
    signal: controller.signal,
  })
    .catch(() => Promise.reject(unreachable()))
    .finally(() => clearTimeout(timer));
  if (!response.ok) throw await refusal(response);
  return response;
}

function unreachable() {
  return new ApiError("offline", "Can't reach the server. Check the Wi-Fi, then try again.", 0);
}

/** @param {Response} response */
async function refusal(response) {
  const error = (await response.json().catch(() => null))?.error;
  const message = error?.message ?? "The server isn't answering properly. Try again in a moment.";
  return new ApiError(error?.code ?? "unavailable", message, response.status, error?.line);
}
