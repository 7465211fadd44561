/** How the coach, mail and printing add to the game page from their own files. */

import { h } from "../lib/dom.js";

/** @typedef {import("../game/types.js").View} View */
/** @typedef {"invite" | "lobby" | "host" | "tools" | "hint" | "panel" | "ending" | "after" | "menu"} SlotName */
/**
 * @typedef {Partial<Pick<import("../widgets/board.js").Layers, "heat" | "exact" | "suggested" | "ships" | "places" | "lit">> & {caption?: string}} Overlay
 *   Its caption is shown over the grid, after what a lit damage box means.
 */

/**
 * What the default export of js/NAME/addon.js is called with. It is called again, with empty
 * slots, each time a shared device changes hands.
 * @typedef {object} GamePage
 * @property {string} code
 * @property {string | null} token null for a spectator
 * @property {View} view
 * @property {AbortSignal} signal aborted when this object is no longer the page's
 * @property {(listener: (view: View) => void) => void} onView called at once, and on each change
 * @property {(name: SlotName) => HTMLElement} slot a lasting place to append to
 * @property {(layers: Overlay | null) => void} overlay paint on the main grid until the next round
 * @property {(cells: string[]) => void} aim replace the planned salvo
 * @property {readonly string[]} aimed
 * @property {string | null} opponent whose damage or pencil marks were last chosen
 * @property {(player: string) => void} showOpponent bring their boxes into sight
 * @property {(listener: (box: {player: string, ship: string} | null) => void) => void} onBox
 *   hear a damage box being lit, and being put out
 * @property {(round: number) => void} showRound move the replay to just after this round
 * @property {(listener: (round: number) => void) => void} onRound hear the replay move
 */

/** @type {Map<SlotName, HTMLElement>} */
const slots = new Map();

/** @param {SlotName} name */
export function slot(name) {
  const element = slots.get(name) ?? h("div", { class: "slot", "data-slot": name });
  slots.set(name, element);
  return element;
}

export const clearSlots = () => slots.clear();

/**
 * Start the add-ons that the template lists. One that fails leaves the game playable.
 * @param {import("./session.js").Session} session
 * @param {import("./state.js").RoomPage} page
 */
export function loadAddons(session, page) {
  /** @type {GamePage} */
  const gamePage = {
    code: session.code,
    token: session.token,
    signal: session.signal,
    get view() {
      return session.view;
    },
    onView(listener) {
      session.listen(guarded(listener));
      guarded(listener)(session.view);
    },
    slot: (name) => (session.signal.aborted ? h("div") : slot(name)),
    overlay: (overlay) => page.change({ overlay }),
    aim: (cells) => page.aim(cells),
    get aimed() {
      return page.state.aimed;
    },
    get opponent() {
      return page.opponent?.name ?? null;
    },
    showOpponent(player) {
      const { seat } = session.view.players.find(({ name }) => name === player) ?? {};
      // The pencil must go on marking the opponent whom it was taken up for.
      if (seat && !page.state.pencilling) page.change({ opponent: seat, fading: false });
    },
    showRound(round) {
      page.replayTo(round);
      for (const part of document.querySelectorAll(".grids, .bulletin"))
        part.scrollIntoView({ block: "nearest" });
    },
    onRound: page.onReplay,
    onBox: (listener) => page.onBox(guarded(listener)),
  };
  const links = [...document.querySelectorAll("link[data-addon]")];
  const modules = links.map((link) => import(/** @type {HTMLLinkElement} */ (link).href));
  // In the template's order, so that their buttons always come in the same order.
  return Promise.allSettled(modules).then(() => {
    if (session.signal.aborted) return;
    for (const loading of modules)
      loading.then((addon) => addon.default(gamePage)).catch(reportError);
  });
}

/**
 * @template T
 * @param {(news: T) => void} listener
 * @returns {(news: T) => void} the same, but its faults are only reported
 */
function guarded(listener) {
  return (news) => {
    try {
      listener(news);
    } catch (error) {
      reportError(error);
    }
  };
}
