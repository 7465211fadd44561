/** The first screen: this browser's hunts, and starting another. */

import { api, startEngine } from "../lib/api.js";
import { byId, fill, h, setProps } from "../lib/dom.js";
import { go, isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { fileButton } from "./controls.js";
import { copyOf } from "./copy.js";
import { huntOfSeries, myHunts, storedDrafts, storedHunt } from "./storage.js";

const enter = (/** @type {{token: string}} */ { token }) => go(`/hunt#${token}`);

/** @param {Blob} log */
const startFromLog = async (log) =>
  enter(await api("/ui/hunts/from-log", { body: log, timeout: 70_000 }));

/** @param {import("./state.js").SyncedHunt} hunt @param {import("./types.js").View} view */
export async function startFromCopy(hunt, view) {
  const kept = hunt.get();
  const { token } = await api("/ui/hunts/from-copy", { body: copyOf(kept, view), timeout: 70_000 });
  storedHunt(token).set({ ...kept, view: null, preview: null, pending: [] });
  storedDrafts(token).set(hunt.drafts());
  enter({ token });
}

export function showStart() {
  if (isStatic) startEngine();
  const series = isStatic ? null : new URLSearchParams(location.search).get("series");
  const form = byId("new-hunt", HTMLFormElement);
  const links = Object.entries(myHunts.get()).map(([token, title]) =>
    h("li", null, h("a", { class: "hunt-link", href: `/hunt#${token}`, dir: "auto" }, title)),
  );
  fill(byId("my-hunts"), links.reverse());
  fill(byId("from-log"), fileButton(_("Open a log"), startFromLog));
  byId("mine").hidden = !links.length;
  byId("from-series").hidden = !series;
  for (const part of document.querySelectorAll(".own-series"))
    part.toggleAttribute("hidden", Boolean(series));

  const underWay = series && huntOfSeries(series);
  if (underWay) {
    setProps(byId("carry-on-link"), { href: `/hunt#${underWay}` });
    byId("carry-on").hidden = false;
    byId("mine").hidden = true;
    setProps(fill(byId("start-button"), _("Start a second hunt")), { class: "button" });
  }

  async function start() {
    const typed = new FormData(form);
    const [title, grid, ships] = ["title", "grid", "ships"].map((name) => typed.get(name));
    const rules = { grid, ships, has_final: typed.has("final"), touching: typed.has("touching") };
    const body = series ? { series } : { title, ...rules };
    enter(await api("/ui/hunts", { body }));
  }

  form.addEventListener("submit", action(start, byId("start-error")));
  byId("start").hidden = false;
  // Back may bring this page out of memory, from before the hunt was started.
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
