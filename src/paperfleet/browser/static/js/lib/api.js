/**
 * Calls to the server, or to the engine on this phone or another. Every failure is an `ApiError` whose
 * message is fit to show.
 */

import { ApiError, accepted } from "./api-error.js";
import { hasEngine, isStatic, tableKey } from "./edition.js";
import { _, language } from "./i18n.js";

const TIMEOUT_MS = 20_000;
/** When the engine could answer instead: how long the server gets, and how long it is then left. */
const [SHORT_TIMEOUT_MS, REST_MS] = [5000, 60_000];
let serverFailedAt = Number.NEGATIVE_INFINITY;

export { ApiError };

/** @typedef {import("./api-error.js").Call} Call */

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

/** The engine on this device, or on the phone that hosts this page's table. */
async function loadTransport() {
  if (!tableKey) return import("../site/transport.js");
  const { isGuest } = await import("../peers/storage.js");
  return isGuest ? import("../peers/guest.js") : import("../peers/host.js");
}

const transport = () => loadTransport().catch(() => Promise.reject(unreachable()));

/** @param {string} path @param {Call} call */
async function fromEngine(path, call) {
  return accepted(await (await transport()).send(path, call));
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
  return accepted(response);
}

function unreachable() {
  return new ApiError("offline", _("Can't reach the server. Check the Wi-Fi, then try again."), 0);
}
