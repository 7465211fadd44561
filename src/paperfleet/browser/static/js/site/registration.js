/** Registering the service worker, and keeping it downloading until everything is on the device. */

import { root } from "../lib/edition.js";

/**
 * @typedef {object} Download
 * @property {"unknown" | "loading" | "cut" | "full" | "ready" | "impossible"} state
 * @property {number} percent
 */

const REMIND_MS = 10_000;
const PATIENCE_MS = 2000;

/** @type {Download} */
export const download = { state: "unknown", percent: 0 };
/** It sends "change" when `download` has changed. */
export const downloadEvents = new EventTarget();

/** @type {Promise<unknown>} */
let keeping = Promise.resolve();

/** Once the service worker sees the engine's requests, no file is downloaded twice. */
export const whenKeeping = () => keeping;

/** @param {Partial<Download>} news */
function hear(news) {
  Object.assign(download, news);
  downloadEvents.dispatchEvent(new Event("change"));
}

export function keepOffline() {
  const active = register();
  keeping = Promise.race([active, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

async function register() {
  let registration = await findRegistration();
  if (!registration) return;
  new BroadcastChannel(`paperfleet download ${root.pathname}`).onmessage = ({ data }) => {
    hear(data);
    if (data.state === "ready") retireHuntWorker();
  };
  // A browser stops an idle service worker, and a cut stops a download. Even when all is here,
  // another app on this host may wipe the caches, or remove the service worker.
  async function remind() {
    if (download.state === "ready") {
      if (document.hidden) return;
      if (!(await isRegistered())) hear({ state: "loading", percent: 0 });
      registration = (await findRegistration()) ?? registration;
    }
    registration?.active?.postMessage(import.meta.url);
  }
  const coming = registration.installing ?? registration.waiting;
  while (!registration.active && coming && coming.state !== "redundant") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  remind();
  setInterval(remind, REMIND_MS);
  document.addEventListener("visibilitychange", remind);
  addEventListener("online", () => {
    remind();
    registration?.update().catch(() => {});
  });
}

const isRegistered = async () =>
  (await navigator.serviceWorker.getRegistration(root))?.scope === root.href;

/** Plain HTTP has no service workers, and nor has a browser that blocks storage. */
async function findRegistration() {
  const script = new URL("service-worker.js", root);
  for (;;) {
    try {
      const known = await navigator.serviceWorker.getRegistration(root);
      if (known?.active?.scriptURL === script.href) return known;
      return await navigator.serviceWorker.register(script);
    } catch (error) {
      const isCut = isSecureContext && "serviceWorker" in navigator && error instanceof TypeError;
      hear({ state: isCut ? "cut" : "impossible" });
      if (!isCut) return null;
      await new Promise((resolve) => setTimeout(resolve, REMIND_MS));
    }
  }
}

/** The first release had a service worker for the hunt page alone. */
async function retireHuntWorker() {
  const page = new URL("hunt", root);
  const registration = await navigator.serviceWorker.getRegistration(page);
  if (registration?.scope === page.href) await registration.unregister();
}
