/** A hint: heat on the grid, a salvo in dashed frames, and the reason. */

import { button } from "../lib/buttons.js";
import { fill, h, select, setProps } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { announce, showError } from "../lib/notify.js";
import { isolated, number } from "../lib/words.js";
import { heatAround } from "./heat.js";
import { stepThrough } from "./steps.js";
import { waiting } from "./waiting.js";

/** @typedef {import("./types.js").Hint} Hint */

// A hint that comes sooner needs no sign, which would only flash.
const PATIENCE_MS = 250;

/**
 * @param {import("../rooms/addons.js").GamePage} game
 * @param {import("./types.js").Source} source
 * @param {HTMLElement} opener the button that shows and hides the hint
 * @param {(picture: import("../rooms/addons.js").Overlay | null) => void} paint
 * @returns {() => Promise<void>} what that button does
 */
export function createHint(game, source, opener, paint) {
  const panel = h("section", { class: "hint note stack tight", "aria-label": _("Hint") });
  let isOpen = false;
  let target = "";
  let latest = 0;
  let seen = game.view;

  const opponents = () =>
    game.view.players.filter(({ name, state }) => state === "in" && name !== game.view.you?.name);

  function close() {
    isOpen = false;
    latest += 1;
    panel.remove();
    setProps(opener, { "aria-pressed": false });
    paint(null);
  }

  async function refresh() {
    const asked = ++latest;
    if (!opponents().some(({ name }) => name === target)) target = "";
    const query = target && `?${new URLSearchParams({ opponent: target })}`;
    const timer = setTimeout(() => asked === latest && showWaiting(), PATIENCE_MS);
    try {
      /** @type {Hint} */
      const hint = await source.ask(`/hint${query}`);
      if (asked !== latest) return;
      show(hint);
      announce(`${suggestion(hint)} ${hint.reason}`);
    } catch (error) {
      if (asked !== latest) return;
      close();
      showError(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {...import("../lib/dom.js").Child} content */
  function present(...content) {
    fill(panel, ...content);
    if (!panel.isConnected) game.slot("hint").append(panel);
  }

  function showWaiting() {
    paint(null);
    const chooser = opponents().length > 1 && h("div", { class: "row" }, targetChooser());
    present(waiting(_("Working out a hint…")), chooser);
  }

  /** @param {Hint} hint */
  function show(hint) {
    const aim = () => {
      game.aim(hint.salvo);
      announce(_("Aimed at {cells}.", { cells: hint.salvo.join(", ") }));
    };
    const reasoning = button(_("Reasoning"), () => explain(hint), {
      kind: "small",
      "aria-label": _("Show the reasoning"),
    });
    const { rules, you } = game.view;
    present(
      h("p", null, h("b", null, suggestion(hint)), " ", hint.reason),
      h(
        "div",
        { class: "row" },
        button(_("Aim there"), aim, { kind: "small primary", "data-key": "aim" }),
        hint.steps.length > 0 && reasoning,
        opponents().length > 1 && targetChooser(),
      ),
      h("p", { class: "small muted footnote" }, footnote(hint)),
    );
    game.showOpponent(target || hint.player || "");
    paint({ heat: heatAround(hint, rules, you?.fleet), exact: hint.exact, suggested: hint.salvo });
    return reasoning;
  }

  /** @param {Hint} hint */
  function explain(hint) {
    const steps = stepThrough(hint.steps, paint, () => show(hint).focus({ preventScroll: true }));
    present(steps.element);
    steps.focus();
  }

  function targetChooser() {
    const each = opponents().map(
      ({ name }) =>
        /** @type {const} */ ([name, _("{player}’s ships", { player: isolated(name) })]),
    );
    const chooser = select([["", _("All ships")], ...each], target, {
      "aria-label": _("Whose ships to look for"),
      "data-key": "target",
      onchange() {
        target = chooser.value;
        refresh();
      },
    });
    return chooser;
  }

  // A hint lasts for one of the asker's turns, and follows what others do in the meantime.
  game.onView((view) => {
    const before = seen;
    seen = view;
    if (!isOpen) return;
    const news = view.rounds.slice(before.rounds.length);
    const fired = news.some(({ player }) => player === view.you?.name);
    const me = view.players.find(({ name }) => name === view.you?.name);
    if (fired || !view.hints_allowed || view.status !== "playing" || me?.state !== "in") close();
    else if (view.version !== before.version) refresh();
  });

  return async () => {
    if (isOpen) return close();
    isOpen = true;
    setProps(opener, { "aria-pressed": true });
    await refresh();
  };
}

/** @param {Hint} hint */
const suggestion = ({ salvo }) => _("Try {cells}.", { cells: salvo.join(", ") });

/** @param {Hint} hint */
function footnote({ salvo, expected, exact }) {
  const sentences = [
    _("The warmer a cell, the likelier a hit."),
    salvo.length > 1 &&
      _("This salvo makes {hits} hits on average.", { hits: number(expected, 1) }),
    !exact && _("These odds are an estimate."),
  ];
  return sentences.filter(Boolean).join(" ");
}
