/** The host's choices: the rules, until the start; hints, remarks and pace, at any time. */

import { readGrid } from "../game/cells.js";
import { GAMES, GRID_SIDES, MAX_RULES_BYTES } from "../game/descriptions.js";
import { pauseAfter } from "../game/timing.js";
import { ApiError, api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { field, fill, h, select } from "../lib/dom.js";
import { isOneDevice, isStatic } from "../lib/edition.js";
import { _, ngettext } from "../lib/i18n.js";
import { showError, toast } from "../lib/notify.js";
import { region } from "../lib/redraw.js";
import { mayChangeRules } from "./printed-sheets.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").View} View */
/** @typedef {(changes: object | Promise<object>) => Promise<unknown>} Save */

const DAYS = [1, 2, 3, 5, 7, 14, 30];

/**
 * Controls that save as they change. They are rebuilt only when their values change, or a change
 * is refused, so that a player's joining doesn't shut a list that the host has open.
 * @param {Session} session
 * @param {"rules" | "options"} topic
 * @param {(view: View, save: Save) => import("../lib/dom.js").Leaf[]} controls
 */
function savedAsChanged(session, topic, controls) {
  const [holder, error] = [region({ class: "stack" }), h("p", { class: "error", role: "alert" })];
  let refusals = 0;

  /** @type {Save} */
  async function save(changes) {
    fill(error);
    try {
      const wanted = await changes;
      if (topic === "options") return await session.call("PATCH", "", wanted);
      if (await mayChangeRules(session.view)) return await changeRules(session, wanted);
    } catch (refusal) {
      showError(refusal, error);
      error.scrollIntoView({ block: "nearest" });
    }
    refusals += 1;
    draw();
  }

  function draw() {
    holder.show([session.view[topic], refusals], () => controls(session.view, save));
  }

  return { element: h("div", { class: "stack tight" }, holder.element, error), draw };
}

/** Salvos take longer to act out, so bots that pause must then pause longer. @param {Session} session @param {unknown} changes */
async function changeRules(session, changes) {
  /** @type {View} */
  const { rules, options } = await session.call("PATCH", "", changes);
  const bot_pause = pauseAfter(rules.shots);
  if (options.bot_pause && options.bot_pause < bot_pause)
    await session.call("PATCH", "", { bot_pause });
}

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} label
 * @param {string} help
 * @param {boolean} checked
 * @param {() => unknown} onchange
 */
function tick(type, label, help, checked, onchange) {
  const input = h("input", { type, name: type, checked, onchange, "data-key": label });
  const words = h(
    "span",
    null,
    type === "radio" ? h("b", null, label) : label,
    h("small", null, help),
  );
  return h("label", { class: type === "radio" ? "choice" : "check" }, input, words);
}

/**
 * @param {string} label
 * @param {number[]} usual
 * @param {number} chosen
 * @param {(value: number) => string} words
 * @param {(value: number) => unknown} use
 */
function numberField(label, usual, chosen, words, use) {
  const values = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  const onchange = () => use(Number(list.value));
  const list = select(
    values.map((value) => [value, words(value)]),
    chosen,
    { onchange, "data-key": label },
  );
  return field(label, list);
}

/** @param {Session} session */
export const ruleSettings = (session) =>
  savedAsChanged(session, "rules", ({ rules }, save) => {
    const { rows, cols } = readGrid(rules.grid);
    const games = Object.entries(GAMES).map(([base, { title, about }]) =>
      tick("radio", title, about, base === rules.base, () => save({ rules: base })),
    );
    return [
      h(
        "fieldset",
        { class: "stack tight" },
        h("legend", { class: "visually-hidden" }, _("Game")),
        games,
      ),
      h(
        "div",
        { class: "columns", "--column": "6rem" },
        numberField(_("Rows"), GRID_SIDES, rows, String, (value) =>
          save({ grid: `${value}x${cols}` }),
        ),
        numberField(_("Columns"), GRID_SIDES, cols, String, (value) =>
          save({ grid: `${rows}x${value}` }),
        ),
      ),
      houseRules(rules.base, save),
    ];
  });

/** @param {string} base @param {Save} save */
function houseRules(base, save) {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file && (await save(readRules(file))))
      toast(_("The rules in {file} are in play.", { file: file.name }));
    picker.value = "";
  });
  return h(
    "div",
    { class: "row" },
    button(_("Load house rules"), () => picker.click(), {
      icon: "upload",
      kind: "small",
      "data-key": "load",
    }),
    button(_("Reset"), () => save({ rules: base }), {
      kind: "small quiet",
      "data-key": "reset",
      "aria-label": _("Reset the rules"),
    }),
    h("a", { class: "small", href: "/rules#house-rules", target: "_blank" }, _("What are they?")),
    picker,
  );
}

/** @param {File} file */
async function readRules(file) {
  if (file.size > MAX_RULES_BYTES) {
    throw new ApiError(
      "too_large",
      _("{file} is too large to be a rules file.", { file: file.name }),
      413,
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Notepad may save UTF-16, which starts with a byte-order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  return {
    rules: await api("/api/rules", { body: { toml: new TextDecoder(encoding).decode(bytes) } }),
  };
}

/** @param {Session} session */
export const tableSettings = (session) =>
  savedAsChanged(
    session,
    "options",
    ({ options: { hints, days_per_turn: days, deadline, remarks } }, save) => [
      tick(
        "checkbox",
        _("Allow hints"),
        _("Anyone may ask for one. Against bots alone, you always can."),
        hints,
        () => save({ hints: !hints }),
      ),
      !isOneDevice &&
        tick(
          "checkbox",
          _("Allow remarks"),
          _("Short messages and reactions. Turning this off also hides those already made."),
          remarks,
          () => save({ remarks: !remarks }),
        ),
      !isStatic &&
        numberField(
          _("Pace"),
          [0, ...DAYS],
          days ?? 0,
          (value) =>
            value
              ? ngettext("Slow: {count} day a turn", "Slow: {count} days a turn", value)
              : _("Live: no time limit"),
          (value) => save({ days_per_turn: value || null, deadline: deadline && value > 0 }),
        ),
      days !== null &&
        tick(
          "checkbox",
          _("Keep a deadline"),
          _("A bot takes a late player’s seat. Without one, you decide."),
          deadline,
          () => save({ deadline: !deadline }),
        ),
    ],
  );
