/** The placer, for rules as the server sends them. */

import { readGrid } from "../game/cells.js";
import { ApiError } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { createPlacer } from "../widgets/placer.js";

/** @typedef {import("../game/types.js").Fleet} Fleet */

/**
 * @param {import("../game/types.js").Rules} rules
 * @param {Fleet | null | undefined} fleet with none, it starts with a random one
 * @param {(fleet: Fleet) => void} keep called with each layout that is allowed
 */
export function fleetPlacer({ grid, ships, diagonals, touching }, fleet, keep) {
  const onChange = (/** @type {Fleet | null} */ moved) => void (moved && keep(moved));
  const placer = createPlacer({
    grid: readGrid(grid),
    ships,
    diagonals,
    touching,
    fleet,
    onChange,
  });
  onChange(placer.fleet());

  function placed() {
    const allowed = placer.fleet();
    if (allowed) return allowed;
    throw new ApiError(
      "bad_placement",
      _("Two ships are in each other’s way. Move one first."),
      400,
    );
  }

  return { element: placer.element, placed };
}
