/** What `lib/api.js` uses in place of `fetch` when another phone hosts the table. */

import { ApiError } from "../lib/api-error.js";
import { tableKey } from "../lib/edition.js";
import { _, language } from "../lib/i18n.js";
import { randomId } from "../lib/storage.js";
import { connectedHost, findHost, lookHarder } from "./finding-host.js";
import { keepNotes, keepView, keptView, seatsAtTable } from "./kept-sheet.js";
import { HOLD_MS, MOST_REQUEST_BYTES, readAnswer } from "./messages.js";
import { status, statusEvents } from "./status.js";
import { checkCanConnect } from "./storage.js";

/** @typedef {import("../lib/api-error.js").Call} Call */
/** @typedef {import("./messages.js").Request} Request */

const [SEARCH_MS, BRIEF_SEARCH_MS, ANSWER_MS] = [15_000, 4000, 30_000];
const NOTES_AFTER_MS = 300; // once the others have had their views
const RESEND_MS = 250;

/** A change that got no answer keeps its id, so that a second tap is the same request. @type {Map<string, string>} */
const unanswered = new Map();
/** A host that deletes a game leaves, and can't be asked again. @type {Map<string, Response>} */
const deletions = new Map();
let [notesTimer, isStarted] = [0, false];

export function start() {
  checkCanConnect();
  if (!isStarted && tableKey) findHost(tableKey);
  isStarted = true;
}

/** @param {string} path @param {Call} call @returns {Promise<Response>} */
export async function send(path, call) {
  start();
  const { token = null, body } = call;
  const method = call.method ?? (body === undefined ? "GET" : "POST");
  const request = { method, path, token: token ?? "", language, body: JSON.stringify(body) ?? "" };
  const [, code, route] = path.match(/^\/api\/games\/(\w+)([^?]*)/) ?? [];
  if (route === "/events") return events({ ...request, path: `/api/games/${code}`, id: "" }, call);
  if (method !== "GET") return change(request, call);
  const kept = route === "" && !connectedHost() && keptView(code, token);
  // A finished game may have led on to another, which only the host knows.
  if (kept && (kept.status !== "finished" || !(await hostWithin(BRIEF_SEARCH_MS))))
    return new Response(JSON.stringify(kept));
  return withViewKept(await ask({ ...request, id: "" }, call), token);
}

/** @param {Omit<Request, "id">} request @param {Call} call */
async function change(request, call) {
  const identity = JSON.stringify(request);
  const id = unanswered.get(identity) ?? randomId();
  if (new Blob([identity, id]).size > MOST_REQUEST_BYTES - 100)
    throw new ApiError("too_large", _("That is too much to send to the host’s phone."), 413);
  unanswered.set(identity, id);
  const response = await ask({ ...request, id }, call);
  unanswered.clear(); // after another change, the same words are a new request
  return withViewKept(response, request.token);
}

/** @param {number} milliseconds */
async function hostWithin(milliseconds) {
  const deadline = AbortSignal.timeout(Math.max(0, Math.ceil(milliseconds)));
  await new Promise((resolve) => {
    if (connectedHost()) return resolve(null);
    deadline.addEventListener("abort", resolve);
    statusEvents.addEventListener("change", () => connectedHost() && resolve(null), {
      signal: deadline,
    });
  });
  return connectedHost();
}

/** It is sent again if the connection breaks. @param {Request} request @param {Call} call */
async function ask(request, { timeout = ANSWER_MS, controller }) {
  if (request.id) lookHarder();
  const deadline = performance.now() + (status === "away" ? BRIEF_SEARCH_MS : SEARCH_MS);
  do {
    const host = await hostWithin(deadline - performance.now());
    if (controller?.signal.aborted) break;
    const answer = await host?.ask(request, timeout).catch(() => null);
    if (answer) return worded(readAnswer(answer));
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
  } while (performance.now() < deadline);
  throw new ApiError("offline", _("Can’t reach the host’s phone. Try again when it is back."), 0);
}

/** The engine words its own refusals, but the host's page sends only a code. @param {Response} response */
async function worded(response) {
  const error = response.ok ? null : (await response.clone().json()).error;
  if (!error || error.message) return response;
  /** @type {Record<string, string>} */
  const causes = {
    storage_full: _(
      "The host’s phone can’t save the game, so nothing has changed. It may be out of space.",
    ),
    not_downloaded: _(
      "paperfleet isn’t all on the host’s phone yet. It needs a signal to finish downloading.",
    ),
  };
  const text = causes[error.code] ?? _("The host’s phone is busy. Try again in a moment.");
  throw new ApiError(error.code, text, response.status);
}

/** @param {Response} response @param {string | null} token */
async function withViewKept(response, token) {
  if (!response.ok || response.headers.get("Content-Type") !== "application/json") return response;
  const view = response.status === 204 ? null : await response.clone().json();
  if (view?.rounds && view.code && keepView(view, token) && view.status === "playing") {
    clearTimeout(notesTimer);
    notesTimer = setTimeout(fetchNotes, NOTES_AFTER_MS, view.code);
  }
  return response;
}

/** Only the engine can write notes, and by the time they are needed it is gone. @param {string} code */
async function fetchNotes(code) {
  for (const token of seatsAtTable()) {
    const response = await send(`/api/games/${code}/record`, { token }).catch(() => null);
    if (response?.ok) keepNotes(token, await response.text());
  }
}

/** A stream of views, as a server would send it. @param {Request} request @param {Call} call */
async function events(request, { controller = new AbortController() }) {
  /** @param {number} after */
  const next = async (after) =>
    withViewKept(
      await ask({ ...request, after }, { controller, timeout: HOLD_MS + ANSWER_MS }),
      request.token,
    );
  const first = deletions.get(request.path)?.clone() ?? (await next(-1));
  if (!first.ok) return first;
  /** @type {number | undefined} */
  let version;
  const stream = new ReadableStream({
    start(stream) {
      controller.signal.addEventListener("abort", () => stream.error(controller.signal.reason));
    },
    // It ends at a refusal. The page then asks again, and hears why.
    async pull(stream) {
      const response = version === undefined ? first : await next(version);
      if (response.status === 404) deletions.set(request.path, response);
      if (!response.ok) return stream.close();
      const text = await response.text();
      version = JSON.parse(text).version;
      stream.enqueue(new TextEncoder().encode(`data: ${text}\n\n`));
    },
    cancel: () => controller.abort(),
  });
  return new Response(stream);
}
