/** Table talk: sending a remark or a reaction, and muting. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { field, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { region } from "../lib/redraw.js";
import { isolated } from "../lib/words.js";
import { shownRemarks } from "./remarks.js";
import { choicesIn } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */

const REACTIONS = {
  "👏": _("Applause"),
  "😂": _("Laughter"),
  "😮": _("Surprise"),
  "😭": _("Tears"),
  "🤔": _("Thinking"),
  "🎯": _("Bullseye"),
};
const RECENT = 4;

/** @param {Session} session */
export function openTalk(session) {
  const text = h("input", { dir: "auto", autocomplete: "off", enterkeyhint: "send" });
  const error = h("p", { class: "error", role: "alert" });
  const recent = recentRemarks(session, RECENT);

  /** @param {string} remark */
  async function send(remark) {
    await session.call("POST", "/remarks", { text: remark });
    dialog.close();
  }

  const reactions = Object.entries(REACTIONS).map(([emoji, name]) =>
    button(emoji, () => send(emoji), { kind: "quiet", "aria-label": name, title: name }),
  );
  const form = h(
    "form",
    { class: "field-and-button", onsubmit: action(() => send(text.value), error) },
    field(_("Say something"), text),
    h("button", { class: "button primary" }, _("Send")),
  );
  const mute = button(_("Mute"), () => openMuting(session), { icon: "muted", kind: "quiet small" });
  const dialog = openDialog(
    _("Table talk"),
    recent.element,
    h("div", { class: "reactions" }, reactions),
    form,
    error,
    h(
      "div",
      { class: "row spread" },
      h("p", { class: "small muted" }, _("Everyone can see it.")),
      mute,
    ),
  );
  recent.draw();
  session.listen(() => dialog.open && recent.draw());
}

/** @param {Session} session @param {number} most */
export function recentRemarks(session, most) {
  const { element, show } = region({ class: "recent-remarks" });

  function draw() {
    const remarks = shownRemarks(session.view).slice(-most);
    show([remarks], () =>
      remarks.map(({ player, text }) =>
        h("p", null, h("b", null, h("bdi", null, player)), " ", h("bdi", null, text)),
      ),
    );
  }

  return { element, draw };
}

/** @param {Session} session */
export function openMuting(session) {
  const { room, players, sitting_out, remarks, member } = session.view;
  const choices = choicesIn(room);
  const people = [...players.filter(({ bot }) => !bot), ...sitting_out].filter((p) => !p.pencil);
  const names = new Set([...people.map(({ name }) => name), ...remarks.map((r) => r.player)]);
  names.delete(member?.name ?? "");
  const list = h("div");

  /** @param {string} label @param {boolean} checked @param {object} changes @param {boolean} [disabled] */
  function tick(label, checked, changes, disabled) {
    const onchange = () => {
      choices.update((old) => ({ ...old, ...changes }));
      session.changed();
      draw();
    };
    const box = h("input", { type: "checkbox", checked, disabled, onchange, "data-key": label });
    return h("label", { class: "check" }, box, label);
  }

  function draw() {
    const { muted, mutedAll } = choices.get();
    const each = [...names].map((name) => {
      const isMuted = muted.includes(name);
      const toggled = isMuted ? muted.filter((other) => other !== name) : [...muted, name];
      return tick(
        _("Mute {player}", { player: isolated(name) }),
        isMuted || mutedAll,
        { muted: toggled },
        mutedAll,
      );
    });
    fill(list, tick(_("Mute everyone"), mutedAll, { mutedAll: !mutedAll }), each);
  }

  draw();
  const about = h("p", { class: "small muted" }, _("Only on this device. Nobody is told."));
  openDialog(_("Mute remarks"), about, list);
}
