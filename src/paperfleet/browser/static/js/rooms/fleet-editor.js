/** A player's fleet in the lobby. What is on the screen is kept, and is what the game starts with. */

import { lineCells, readGrid } from "../game/cells.js";
import { clashes } from "../game/layout.js";
import { readShip } from "../game/typed.js";
import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { createPlacer } from "../widgets/placer.js";
import { draftOf } from "./storage.js";

/** @typedef {import("../game/types.js").Fleet} Fleet */

const RETRY_MS = 3000;

/**
 * Once a player is ready, each change is saved as it is made. The host always is ready, as
 * starting the game says the same.
 * @param {import("./session.js").Session} session
 * @param {() => void} changed
 */
export function fleetEditor(session, changed) {
  const element = h("div");
  const draft = draftOf(session.code, session.view.you?.seat ?? 0);
  const [rulesChanged, savedChanged] = [changeDetector(), changeDetector()];
  const saved = () => session.view.you?.fleet ?? null;
  // A link in an e-mail must change nothing by being opened, as mail scanners open them all.
  const isAlwaysReady = () => Boolean(session.me?.host && !session.me.by_mail);
  /** @type {ReturnType<typeof createPlacer>} */
  let placer;
  let [ready, failed, waiting] = [false, false, 0];
  let saving = Promise.resolve();

  /** While a guest's ships overlap the server holds no fleet, so that the host can't start. */
  async function send() {
    if (session.view.status !== "lobby" || !element.isConnected) return;
    const ships = placer.fleet();
    if (ships) await session.call("PUT", "/fleet", { ships });
    else if (!isAlwaysReady()) await session.call("DELETE", "/fleet");
  }

  /** One at a time, so that the last layout is the one kept. */
  async function save() {
    [ready, waiting] = [true, waiting + 1];
    saving = saving.then(send, send);
    try {
      await saving;
      failed = false;
    } catch (error) {
      failed = true;
      throw error;
    } finally {
      waiting -= 1;
      changed();
    }
  }

  /** The dock tells of a failure. */
  function keepSaving() {
    save().catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      setTimeout(() => failed && !waiting && keepSaving(), RETRY_MS);
    });
  }

  /** @param {Fleet | null} fleet */
  function onChange(fleet) {
    if (fleet) draft.set(fleet);
    if (ready) keepSaving();
    changed();
  }

  function showFleet() {
    const rules = { ...session.view.rules, grid: readGrid(session.view.rules.grid) };
    const kept = saved() ?? draft.get();
    const fleet = kept && fits(kept, rules) ? kept : null;
    placer = createPlacer({ ...rules, fleet, onChange });
    fill(element, placer.element);
    draft.set(placer.fleet());
    [ready, failed] = [Boolean(saved()) || isAlwaysReady(), false];
    if (ready && !saved()) keepSaving();
    if (kept && !fleet) toast(_("Your ships didn’t fit the new rules, so they were placed anew."));
    return Boolean(fleet);
  }

  function draw() {
    const isFirst = !element.hasChildNodes();
    const movedElsewhere = savedChanged(saved()) && !waiting;
    if (rulesChanged(session.view.rules)) {
      if (showFleet() && !isFirst && !session.me?.host)
        toast(_("The host changed the rules. Your ships still fit."));
    } else if (movedElsewhere && !isSame(saved(), placer.fleet())) showFleet();
  }

  session.listen((view, before) => {
    const hasStarted = before.status === "lobby" && view.status !== "lobby";
    if (hasStarted && element.isConnected && !isSame(saved(), placer.fleet()))
      toast(_("The game started before your last move was saved. Look where your ships are."), {
        problem: true,
      });
  });

  function state() {
    if (!placer.fleet()) return "clashing";
    if (isSame(saved(), placer.fleet())) return "saved";
    if (failed) return "failed";
    return ready ? "saving" : "unsent";
  }

  return { element, draw, save, state };
}

/** @param {Fleet} fleet @param {import("../game/layout.js").FleetRules} rules */
export function fits(fleet, rules) {
  const ends = new Map(Object.entries(fleet));
  const layout = new Map(
    rules.ships.map((ship) => [ship.name, readShip(ends.get(ship.name) ?? "", ship, rules).cells]),
  );
  const isWhole = ends.size === layout.size && [...layout.values()].every(({ length }) => length);
  return isWhole && !clashes(layout, rules.touching).length;
}

/** @param {Fleet | null} one @param {Fleet | null} other */
function isSame(one, other) {
  const spelled = (/** @type {Fleet | null} */ fleet) =>
    Object.entries(fleet ?? {}).map(([name, ends]) => `${name} ${lineCells(ends).sort()}`);
  return String(spelled(one).sort()) === String(spelled(other).sort());
}
