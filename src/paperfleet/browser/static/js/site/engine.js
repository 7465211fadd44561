/** The page's side of the engine: starting its worker, asking it, and hearing of changes. */

import { ApiError } from "../lib/api-error.js";
import { root } from "../lib/edition.js";
import { _, language } from "../lib/i18n.js";
import { askToKeep } from "../lib/keep-safe.js";
import { warnOfStorage } from "../lib/storage.js";
import { showWaiting } from "./progress.js";
import { download, whenKeeping } from "./registration.js";

/** @typedef {import("./worker.js").Fault} Fault */

export const descriptionPath = document.documentElement.dataset.engine ?? "";

/** It sends "change" when any tab has stored something. */
export const storeEvents = new EventTarget();
const otherTabs = new BroadcastChannel("paperfleet entries");
otherTabs.onmessage = () => storeEvents.dispatchEvent(new Event("change"));

/** How long each try waits for the worker's script. */
const SCRIPT_PATIENCE_MS = [4000, 10_000, 20_000];

/** @type {Promise<Worker> | null} */
let started = null;
/** @type {Map<number, (reply: any) => void>} */
const waiting = new Map();
let lastId = 0;

/** @returns {Promise<Worker>} once Python runs. After a failure, the next call starts anew. */
export function start() {
  started ??= launch();
  return started;
}

async function launch() {
  await whenKeeping();
  const worker = await loadWorker().catch((error) => {
    started = null;
    throw error;
  });
  worker.onmessage = ({ data }) => waiting.get(data.id)?.(data);
  worker.onerror = (event) => {
    event.preventDefault();
    stop(worker, "crash");
  };
  await exchange(worker, { root: root.href, description: descriptionPath });
  return worker;
}

/** Chromium may never answer the request for a worker's script, if the service worker is being replaced. */
async function loadWorker() {
  for (const patience of SCRIPT_PATIENCE_MS) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    /** @type {Fault | null} */
    const fault = await new Promise((resolve) => {
      worker.onmessage = () => resolve(null);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(event.message ? "crash" : "download");
      };
      setTimeout(resolve, patience, "stuck");
    });
    if (!fault) return worker;
    worker.terminate();
    if (fault !== "stuck") throw errorFor(fault);
  }
  throw errorFor("stuck");
}

/** @param {Worker} worker @param {Fault} fault */
function stop(worker, fault) {
  worker.terminate();
  started = null;
  for (const settle of [...waiting.values()]) settle({ fault, stopped: true });
}

/** @param {Worker} worker @param {object} message */
async function exchange(worker, message) {
  const id = ++lastId;
  const reply = await new Promise((resolve) => {
    waiting.set(id, resolve);
    worker.postMessage({ id, ...message });
  });
  waiting.delete(id);
  if (!reply.fault) return reply;
  const isFatal = reply.fault === "crash" || !("question" in message);
  if (isFatal && !reply.stopped) stop(worker, reply.fault);
  throw errorFor(reply.fault);
}

/** @param {Fault} fault */
function errorFor(fault) {
  if (fault === "download") {
    const text = _("paperfleet isn’t all on this device yet. Find a signal, then try again.");
    return new ApiError("offline", text, 0);
  }
  if (fault === "stuck") {
    const text = _("paperfleet didn’t start. Close this tab, and open it again in a new one.");
    return new ApiError("unavailable", text, 503);
  }
  if (fault === "crash") {
    const text = _("This browser couldn’t run paperfleet. Close some tabs, or update the browser.");
    return new ApiError("unavailable", text, 503);
  }
  return new ApiError(fault, warnOfStorage(fault), 507);
}

/**
 * The engine's answer, as the server would have sent it.
 * @param {string} path
 * @param {import("../lib/api-error.js").Call} call
 * @param {Pick<import("./worker.js").Question, "guest" | "language">} [asker] if on another phone
 */
export async function askEngine(path, { method, body, token }, asker) {
  const content = body instanceof Blob ? body : new Blob([JSON.stringify(body) ?? ""]);
  const question = {
    method: method ?? (body === undefined ? "GET" : "POST"),
    path,
    token: token ?? "",
    language,
    content: new Uint8Array(await content.arrayBuffer()),
    ...asker,
  };
  const asking = exchange(await showWaiting(start()), { question });
  // On a first visit, a call may also wait for a library to arrive.
  /** @type {import("./worker.js").Answer} */
  const answer = await (download.state === "loading" ? showWaiting(asking) : asking);
  if (answer.changed) {
    announceChange();
    askToKeep();
  }
  const headers = { "Content-Type": answer.type };
  const { status } = answer;
  return new Response(status === 204 ? null : answer.content, { status, headers });
}

export function announceChange() {
  otherTabs.postMessage(null);
  storeEvents.dispatchEvent(new Event("change"));
}
