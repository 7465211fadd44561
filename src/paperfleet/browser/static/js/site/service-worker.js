/**
 * The service worker keeps one edition whole, in a cache of its own.
 *
 * A new edition takes over only once all of it is here, and only for pages opened after that. An
 * open page carries on with the old files, whose addresses hold their hashes.
 *
 * A language's pages and scripts are kept in one bundle. It keeps every language's files: those of
 * the page's first, and the others last.
 */

/**
 * @typedef {object} KeptFile
 * @property {string} path
 * @property {number} size
 * @property {string} sha256
 *
 * @typedef {object} KeptPage
 * @property {string} path
 * @property {string} html it only picks the language: see `choose-page.js`
 * @property {boolean} spare the server is asked first
 */

/** @typedef {{texts: Record<string, string>, headers: Headers}} Bundle */

/** @type {any} */
const worker = self;
/**
 * `site/edition.py` puts this before the script.
 * @type {{id: string, files: KeptFile[], pages: KeptPage[]}}
 */
const edition = worker.edition;
const siteRoot = new URL("./", location.href);
const PREFIX = `paperfleet ${siteRoot.pathname} `;
const FIRST_RELEASE_PREFIX = "paperfleet-hunt ";
const CURRENT = PREFIX + edition.id;
const PAGE_SCRIPT = /^(.+)\.([\w-]+)\.js$/;
const OF_A_LANGUAGE = /^languages\/\w+(?:-(.+))?\.json$|^engine\/.+\.([\w-]+)\.(?:json|zip)$/;
const AT_ONCE = 4;
const STALL_MS = 30_000;
const SERVER_PATIENCE_MS = 4000;
const [QUIET_MS, LONGEST_WAIT_FOR_QUIET_MS] = [1500, 20_000];

const addressOf = (/** @type {{path: string}} */ file) => new URL(file.path, siteRoot).href;
const byAddress = new Map(edition.files.map((file) => [addressOf(file), file]));
const keptPages = new Map(edition.pages.map((page) => [page.path, page]));
const bundles = edition.files.filter(({ path }) => path.startsWith("languages/"));
/** @type {Map<string, Promise<Bundle | null>>} */
const openBundles = new Map();
const pages = new BroadcastChannel(`paperfleet download ${siteRoot.pathname}`);
/** The worker in charge tells the next edition's of each request. */
const requests = new BroadcastChannel(`paperfleet requests ${siteRoot.pathname}`);
/** @type {Map<KeptFile, Promise<Response>>} */
const underWay = new Map();
/** @type {Map<KeptFile, number>} */
const bytesHere = new Map();
/** @type {Promise<void> | null} */
let completing = null;
let [isUpdating, lastTold] = [false, ""];

// The first worker starts at once, so that the engine's own requests fill the cache.
worker.addEventListener("install", (/** @type {any} */ event) => {
  isUpdating = Boolean(worker.registration.active);
  const whole = isUpdating ? keepAll().then(pagesAreQuiet) : Promise.resolve();
  event.waitUntil(whole.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  isUpdating = false;
  event.waitUntil(worker.clients.claim());
});

// A page sends the address of one of its scripts, which tells its edition and its language.
worker.addEventListener("message", (/** @type {any} */ event) => {
  lastTold = "";
  completing ??= complete(byAddress.get(bundleOf(event.data))).finally(() => {
    completing = null;
  });
  event.waitUntil(completing);
});

// The copy comes first: one bar of signal would keep a hunter waiting for a minute.
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || !url.href.startsWith(siteRoot.href)) return;
  requests.postMessage(null);
  const address = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  const path = address.slice(siteRoot.href.length);
  const [file, page] = [byAddress.get(address), keptPages.get(path)];
  if (page?.spare) {
    event.respondWith(fromServerOrCopy(request, page));
  } else if (page) {
    event.respondWith(copyOfPage(page).catch(() => fetch(request)));
  } else if (file) {
    event.respondWith(copyOf(file).catch(() => fetch(request)));
  } else if (keptPages.has(`${path}/`)) {
    event.respondWith(Response.redirect(`${address}/${url.search}`));
  } else if (/^(static|engine)\//.test(path)) {
    event.respondWith(fromAnyEdition(request, address, path));
  } else if (keptPages.has(path.match(PAGE_SCRIPT)?.[1].replace(/index$/, "") ?? "?")) {
    event.respondWith(pageScript(request, path));
  }
});

/** The language that alone needs a file, if there is one. @param {KeptFile} file */
function tagOf({ path }) {
  const found = path.match(OF_A_LANGUAGE);
  return found && (found[1] ?? found[2] ?? "en");
}

/** The address of the bundle that a script is in. @param {string} address */
const bundleOf = (address) =>
  addressOf({ path: `languages/${address.slice(siteRoot.href.length).split("/")[1]}.json` });

/** @param {string} address */
function openBundle(address) {
  async function read() {
    const cacheName = byAddress.has(address) ? CURRENT : undefined;
    const copy = await caches.match(address, { cacheName, ignoreVary: true });
    if (!copy) openBundles.delete(address);
    return copy ? { texts: await copy.json(), headers: copy.headers } : null;
  }
  if (!openBundles.has(address)) openBundles.set(address, read());
  return openBundles.get(address);
}

/** With a bundle's headers, which have a server's security policy. @param {string} text @param {string} type @param {Headers} given */
function responseWith(text, type, given) {
  const headers = new Headers(given);
  headers.set("Content-Type", `${type}; charset=utf-8`);
  return new Response(text, { headers });
}

/** @param {string} bundleAddress @param {string} path */
async function scriptIn(bundleAddress, path) {
  const bundle = await openBundle(bundleAddress);
  const text = bundle?.texts[path];
  return bundle && text ? responseWith(text, "text/javascript", bundle.headers) : null;
}

/** @param {Request} request @param {string} address @param {string} path */
async function fromAnyEdition(request, address, path) {
  const script = path.startsWith("static/") ? await scriptIn(bundleOf(address), path) : null;
  return script ?? (await inAnyEdition(address)) ?? fetch(request);
}

/** Only once there is a language to show it in. @param {KeptPage} page */
async function copyOfPage(page) {
  for (const bundle of bundles) {
    const copy = await keptCopy(bundle);
    if (copy) return responseWith(page.html, "text/html", copy.headers);
  }
  throw new Error("No language is kept yet.");
}

/**
 * A file server has each page's script, and a paperfleet server only the bundle. With no signal,
 * another language is better than no page.
 * @param {Request} request @param {string} path
 */
async function pageScript(request, path) {
  const [, name, tag] = path.match(PAGE_SCRIPT) ?? [];
  const from = (/** @type {KeptFile} */ bundle) =>
    scriptIn(addressOf(bundle), `${name}.${tagOf(bundle)}.js`);
  const wanted = bundles.find((bundle) => tagOf(bundle) === tag);
  const kept = wanted && (await from(wanted));
  if (kept) return kept;
  const fresh = await fetch(request).catch(() => null);
  if (fresh?.ok) return fresh;
  if (wanted) await keep(wanted).catch(() => {});
  for (const bundle of wanted ? [wanted, ...bundles] : bundles) {
    const script = await from(bundle);
    if (script) return script;
  }
  return Response.error();
}

/** Chromium restarts the old worker for a request that comes as it stops, and the new one is left waiting. */
function pagesAreQuiet() {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, QUIET_MS);
    requests.onmessage = () => {
      clearTimeout(timer);
      timer = setTimeout(resolve, QUIET_MS);
    };
    setTimeout(resolve, LONGEST_WAIT_FOR_QUIET_MS);
  }).finally(() => {
    requests.onmessage = null;
  });
}

/** @param {string} address */
const inAnyEdition = (address) => caches.match(address, { ignoreVary: true });

/** @param {KeptFile} file */
const keptCopy = (file) => caches.match(addressOf(file), { cacheName: CURRENT, ignoreVary: true });

/** @param {KeptFile} file */
const copyOf = async (file) => (await keptCopy(file)) ?? (await keep(file)).clone();

/** @param {Request} request @param {KeptPage} page */
async function fromServerOrCopy(request, page) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, SERVER_PATIENCE_MS));
  return (
    (await Promise.race([fresh, late]).catch(() => null)) ?? copyOfPage(page).catch(() => fresh)
  );
}

/** @param {KeptFile} [pagesBundle] missing if the page is of another edition */
async function complete(pagesBundle) {
  try {
    await keepAll(pagesBundle);
    if (pagesBundle) await dropOldEditions();
    tell("ready");
  } catch (error) {
    tell(error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "cut");
  }
}

/** What a cut left behind is not downloaded again. @param {KeptFile} [pagesBundle] */
async function keepAll(pagesBundle) {
  const cache = await caches.open(CURRENT);
  const here = new Set((await cache.keys()).map(({ url }) => url));
  const missing = edition.files.filter((file) => !here.has(addressOf(file)));
  const inUse = [null, pagesBundle ? tagOf(pagesBundle) : null];
  const canWait = (/** @type {KeptFile} */ file) => !inUse.includes(tagOf(file));
  missing.sort((one, other) => Number(canWait(one)) - Number(canWait(other)));
  for (const file of edition.files) {
    if (here.has(addressOf(file))) bytesHere.set(file, file.size);
    else if (!underWay.has(file)) bytesHere.delete(file);
  }
  const keepInTurn = async () => {
    for (let file = missing.shift(); file; file = missing.shift()) await copyOf(file);
  };
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, keepInTurn));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** @param {KeptFile} file */
function keep(file) {
  const keeping = underWay.get(file) ?? store(file).finally(() => underWay.delete(file));
  underWay.set(file, keeping);
  return keeping;
}

/** @param {KeptFile} file */
async function store(file) {
  const unchanged = file.path.startsWith("engine/") && (await inAnyEdition(addressOf(file)));
  const response = unchanged || (await downloadChecked(file));
  await (await caches.open(CURRENT)).put(addressOf(file), response.clone());
  bytesHere.set(file, file.size);
  return response;
}

/** @param {KeptFile} file */
async function downloadChecked(file) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALL_MS);
  const response = await fetch(addressOf(file), { cache: "no-cache", signal: stalled.signal });
  if (!response.ok || !response.body) throw new Error(`${file.path} gave ${response.status}.`);
  const [reader, chunks] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
    chunks.push(chunk.value);
    size += chunk.value.length;
    bytesHere.set(file, Math.min(size, file.size));
    tell("loading");
  }
  clearTimeout(timer);
  const content = new Blob(chunks);
  if (!(await isOfThisEdition(file, content))) throw new Error(`${file.path} has changed.`);
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  if (file.path.endsWith(".wasm")) headers.set("Content-Type", "application/wasm");
  return new Response(content, { headers });
}

/** @param {KeptFile} file @param {Blob} content */
async function isOfThisEdition(file, content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

/** @param {import("./registration.js").Download["state"]} state */
function tell(state) {
  const sum = (/** @type {number[]} */ sizes) => sizes.reduce((a, b) => a + b, 0);
  const share = sum([...bytesHere.values()]) / sum(edition.files.map(({ size }) => size));
  const percent = Math.floor(100 * share);
  if (isUpdating || lastTold === `${state} ${percent}`) return;
  lastTold = `${state} ${percent}`;
  pages.postMessage({ state, percent });
}

/** Only while no other page is open. A cache made after this one is the next edition's. */
async function dropOldEditions() {
  /** @type {{url: string}[]} */
  const open = await worker.clients.matchAll({ includeUncontrolled: true });
  if (open.filter(({ url }) => url.startsWith(siteRoot.href)).length > 1) return;
  const names = await caches.keys();
  const isOurs = (/** @type {string} */ name) =>
    name.startsWith(PREFIX) || name.startsWith(FIRST_RELEASE_PREFIX);
  const old = names.slice(0, names.indexOf(CURRENT)).filter(isOurs);
  await Promise.all(old.map((name) => caches.delete(name)));
}
