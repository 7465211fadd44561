/** The hunter's page: the hunt whose token is in the fragment, or else the start screen. */

import { byId, fill, h, setProps } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { announce, toast } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { alerts, syncStatus } from "./alerts.js";
import { compared, noticesOf } from "./changes.js";
import { record } from "./entry-dialogs.js";
import { fleetPanel } from "./fleet.js";
import { gridPanel } from "./grid.js";
import { morePanel } from "./more.js";
import { outingPanel } from "./outing.js";
import { showStart } from "./start.js";
import { openHunt } from "./state.js";
import { statusOf } from "./status.js";

/** @typedef {import("./status.js").Status} Status */

/**
 * What the panels can ask of the page.
 * @typedef {object} Page
 * @property {import("./state.js").SyncedHunt} hunt
 * @property {() => Status} status
 * @property {(place: string) => void} record open the dialog for a cell, a mystery or a formula
 * @property {(places: string[]) => Promise<void>} askAbout the same for each, until one is closed
 * @property {(tab: string, target?: string) => void} show
 */

/** @param {string} token */
function showHunt(token) {
  const hunt = openHunt(token, draw);
  /** @type {{update: (status: Status) => void}[] | undefined} */
  let panels;
  /** @type {Status} */
  let status;
  const [huntChanged, draftsChanged] = [changeDetector(), changeDetector()];
  /** @type {string[]} */
  let announced = [];

  /** @type {Page} */
  const page = {
    hunt,
    status: () => status,
    record: (place) => void record(hunt, status, place),
    async askAbout(places) {
      for (const [index, place] of places.entries()) {
        if (!(await record(hunt, status, place, index > 0))) break;
      }
    },
    show,
  };

  function draw() {
    const kept = hunt.get();
    if (!kept.view) return showWaiting(hunt.syncError);
    const before = status;
    const isNew = huntChanged(kept, hunt.syncError?.code, hunt.durable);
    if (isNew) {
      status = statusOf(kept, kept.view, Boolean(hunt.syncError));
      panels ??= openPanels(page, kept.view);
      for (const panel of panels) panel.update(status);
    }
    if (!draftsChanged(hunt.drafts()) && !isNew) return;
    fill(byId("alerts"), alerts(page, status));
    fill(byId("title"), kept.view.title);
    setProps(fill(byId("signal"), syncStatus(hunt)), {
      class: ["badge", (hunt.syncError || Object.keys(hunt.drafts()).length > 0) && "cut-off"],
    });
    document.title = `${kept.view.title} · paperfleet`;
    if (before && status.won && !before.won) show("grid");
    const seen = compared(kept.seen, status);
    const [news, notices] = [newsIn(status), noticesOf(seen, status)];
    const isFresh = (/** @type {string} */ text) => before && !announced.includes(text);
    for (const text of news.filter(isFresh)) announce(text);
    // The top of the page, where they stay, may be out of sight.
    for (const text of notices.filter(isFresh)) (window.scrollY > 0 ? toast : announce)(text);
    announced = [...news, ...notices];
    if (JSON.stringify(seen) !== JSON.stringify(kept.seen)) hunt.set({ seen });
  }

  draw();
  hunt.sync();
}

/** @param {Page} page @param {import("./types.js").View} view */
function openPanels(page, view) {
  const makers = { grid: gridPanel, fleet: fleetPanel, outing: outingPanel, more: morePanel };
  byId("waiting").hidden = true;
  byId("hunt").hidden = byId("signal").hidden = false;
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.addEventListener("click", () => show(tab.dataset.tab ?? "grid"));
  }
  // A wide screen always has the grid, and so no tab for it.
  show(byId("tabs").querySelector("button")?.offsetWidth ? "grid" : "fleet");
  return Object.entries(makers).map(([name, make]) => {
    const panel = make(page, view);
    byId(`${name}-panel`).prepend(...panel.parts);
    return panel;
  });
}

/** @type {Page["show"]} */
function show(tab, target) {
  byId("hunt").dataset.tab = tab;
  for (const other of byId("tabs").querySelectorAll("button")) {
    setProps(other, { "aria-current": other.dataset.tab === tab });
  }
  window.scrollTo({ top: 0 });
  const card = target && document.querySelector(`[data-target="${CSS.escape(target)}"]`);
  if (!card) return;
  card.scrollIntoView({ block: "center" });
  card.querySelector("h2")?.focus({ preventScroll: true });
}

/** @param {import("../lib/api.js").ApiError | null} syncError */
function showWaiting(syncError) {
  const offline = _(
    "This phone hasn't had this hunt yet. It will open as soon as there is a signal.",
  );
  fill(
    byId("waiting"),
    h("h1", null, syncError ? _("Can't open the hunt") : _("Opening the hunt…")),
    syncError &&
      h("p", { role: "alert" }, syncError.code === "offline" ? offline : syncError.message),
    syncError && h("a", { class: "button", href: "/hunt" }, _("All hunts")),
  ).hidden = false;
}

/** @param {Status} status */
const newsIn = ({ ships, final, problems, view }) => [
  ...[...ships, final].flatMap((target) =>
    target?.stage === "located" ? _("The {target} is located.", { target: target.title }) : [],
  ),
  ...problems.map(({ message }) => message),
  ...view.notes,
];

// The skip link changes the fragment too, and must not cost the page its token.
const token = /^#([\w-]{5,})/.exec(location.hash)?.[1];
window.addEventListener("hashchange", () => {
  if (location.hash === "#main")
    history.replaceState(null, "", token ? `#${token}` : location.pathname + location.search);
  else location.reload();
});
if (token) showHunt(token);
else showStart();
