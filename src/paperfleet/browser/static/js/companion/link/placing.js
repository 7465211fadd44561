/** A name and a fleet: to invite someone, or to answer an invitation. */

import { titleOf } from "../../game/descriptions.js";
import { entry } from "../../game/sheet.js";
import { button } from "../../lib/buttons.js";
import { field, fill, h } from "../../lib/dom.js";
import { isStatic } from "../../lib/edition.js";
import { _ } from "../../lib/i18n.js";
import { action } from "../../lib/notify.js";
import { copyText } from "../../lib/share.js";
import { isolated } from "../../lib/words.js";
import { withEntry } from "../draft.js";
import { fleetPlacer } from "../placer.js";
import { rulesChooser } from "../rules-form.js";
import { setup, takeStep } from "./storage.js";

/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {(game: import("./types.js").LinkGame) => void} Show */
/** @typedef {import("../../game/types.js").Fleet} Fleet */

const NEW = "new";

/** @param {string} id @param {Fleet} [fleet] */
const keepFleet = (id, fleet) =>
  setup.update((old) => ({ ...old, fleets: withEntry(old.fleets, id, fleet) }));

/** @param {Show} show */
export function inviteScreen(show) {
  const form = fleetForm(NEW, _("Make the link"), (chosen) => takeStep("invite", chosen), show);
  const { rules } = setup.get();
  if (rules) form.useRules(rules);
  const chooser = rulesChooser(rules, (chosen) => {
    setup.update((old) => ({ ...old, rules: chosen }));
    keepFleet(NEW);
    form.useRules(chosen);
  });
  const other = h("details", null, h("summary", null, _("Another game or grid")), chooser);
  return form.layOut([h("h1", null, _("Place your ships"))], other);
}

/** @param {string} id @param {string} link @param {import("./types.js").Invitation} invitation @param {Show} show */
export function joinScreen(id, link, { name, rules }, show) {
  /** @type {Parameters<typeof fleetForm>[2]} */
  const join = ({ name, fleet }) => takeStep("join", { link, name, fleet });
  const form = fleetForm(id, _("Start the game"), join, show);
  form.useRules(rules);
  const about = _("This is {game}. Place your ships, and you fire first.", {
    game: titleOf(rules.base),
  });
  const inChat = h(
    "details",
    null,
    h("summary", null, _("Did this open inside a chat app?")),
    h(
      "p",
      { class: "small" },
      _(
        "Your game stays in the browser that you start it in, and a chat app may not keep it. Copy the link, and open it in your usual browser.",
      ),
    ),
    button(_("Copy the link"), () => copyText(link, _("The link is copied.")), { kind: "small" }),
  );
  const heading = h("h1", null, _("{player} invites you", { player: isolated(name) }));
  return form.layOut([heading, h("p", null, about)], inChat);
}

/**
 * @param {string} id under which the fleet is kept meanwhile
 * @param {string} verb
 * @param {(chosen: {rules: Rules, name: string, fleet: Fleet}) => ReturnType<typeof takeStep>} begin
 * @param {Show} show
 */
function fleetForm(id, verb, begin, show) {
  const name = h("input", {
    ...{ value: setup.get().name, maxlength: 80, autocomplete: "nickname", required: true },
    oninput: () => setup.update((old) => ({ ...old, name: name.value })),
  });
  const [holder, error] = [h("div"), h("p", { class: "error", role: "alert" })];
  /** @type {{rules: Rules, placed: () => Fleet} | null} */
  let placing = null;

  /** @param {Rules} rules */
  function useRules(rules) {
    const before = entry(setup.get().fleets, id);
    const { element, placed } = fleetPlacer(rules, before, (fleet) => keepFleet(id, fleet));
    placing = { rules, placed };
    fill(holder, element);
  }

  async function submit() {
    if (!placing || !name.reportValidity()) return;
    const game = await begin({ rules: placing.rules, name: name.value, fleet: placing.placed() });
    keepFleet(id); // or the next game would start with this one's fleet
    show(game);
  }

  /** @param {HTMLElement[]} top @param {HTMLElement} aside */
  function layOut(top, aside) {
    const trust = _("This server works out each move, so it sees your fleet. It keeps nothing.");
    const go = h("button", { class: "button primary large grow" }, verb);
    go.addEventListener("click", action(submit, error));
    return h(
      "div",
      { class: "stack tight narrow placing" },
      top,
      field(_("Your name"), name),
      aside,
      holder,
      !isStatic && h("p", { class: "small muted" }, trust),
      h("div", { class: "dock with-error" }, error, go),
    );
  }

  return { useRules, layOut };
}
