/** Saying what is wrong between the phones, and what to do about it. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { byId, fill, h } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { saveFile } from "../lib/share.js";
import { stored } from "../lib/storage.js";
import { isolated } from "../lib/words.js";
import { keptNotes } from "./kept-sheet.js";
import { status, statusEvents } from "./status.js";
import { isGuest, thisTable } from "./storage.js";

/** @typedef {{title: string, advice: string[], actions: (HTMLElement | false)[]}} Trouble */

const passAndPlay = () => h("a", { class: "button", href: "/#on-one-device" }, _("Pass and play"));

/** @returns {Trouble | null} */
function trouble() {
  const known = thisTable();
  const player = isolated(known?.host ?? "");
  const reload = button(_("Reload"), () => location.reload(), { kind: "primary" });
  if (status === "incomplete") {
    return {
      title: _("Reload this page"),
      advice: [_("Part of the page didn’t load. Check the connection.")],
      actions: [reload],
    };
  }
  if (status === "outdated") {
    return {
      title: _("Reload this page"),
      advice: [_("Another phone at the table has a newer paperfleet. Nothing will be lost.")],
      actions: [reload],
    };
  }
  if (status === "host_outdated") {
    return {
      title: _("Ask {player} to reload the page", { player }),
      advice: [_("Their phone has an older paperfleet. This page will then carry on by itself.")],
      actions: [],
    };
  }
  if (status === "no_signal") {
    return {
      title: isGuest ? _("No signal") : _("No signal, so nobody can join"),
      advice: [
        _("Phones need the internet to find each other. Try another Wi-Fi, or mobile data."),
        _("With no signal at all, you can still play by passing one phone round."),
      ],
      actions: [passAndPlay()],
    };
  }
  if (status !== "away") return null;
  return {
    title: known
      ? _("Waiting for {player}’s phone", { player })
      : _("Can’t reach the host’s phone"),
    advice: [
      _("That phone keeps the game. It must have the game open, with the screen on."),
      _("If it has, put both phones on the same Wi-Fi, or join a hotspot on that phone."),
      _("This page keeps trying, and carries on by itself."),
      known
        ? _(
            "If the game was deleted while you were away, no answer will come. You can forget it on the home page.",
          )
        : "",
    ].filter(Boolean),
    actions: [h("a", { class: "button", href: "/" }, _("Go to the home page"))],
  };
}

/** @param {Trouble} trouble */
const explanation = ({ advice, actions }) => [
  ...advice.map((sentence) => h("p", null, sentence)),
  actions.length > 0 && h("div", { class: "row" }, actions),
];

/** @param {string} notes */
function finishOnPaper(notes) {
  const save = () => saveFile(`paperfleet-${thisTable()?.room}.txt`, notes);
  const openCompanion = () => {
    if (stored("record-to-import", "").set(notes)) go("/companion#from-record");
  };
  return h(
    "div",
    { class: "stack tight ruled-off" },
    h("h3", null, _("If it won’t be back")),
    h(
      "p",
      null,
      _(
        "Call your shots aloud. The companion keeps your sheet from here, and says what to report.",
      ),
    ),
    h(
      "div",
      { class: "row" },
      button(_("Finish in the companion"), openCompanion, { icon: "pencil" }),
      button(_("Save the notes so far"), save, { icon: "download" }),
    ),
  );
}

/**
 * A game that is showing gets a strip at the top. Until there is one, the trouble fills the page.
 * @param {() => {token: string | null, hasEnded: boolean}} showing whose sheet, or a dead link
 */
export function showTroubles(showing) {
  const strip = h("div", { class: "table-trouble", role: "status" });
  const waiting = [...byId("main").childNodes];
  const card = h("section", { class: "card stack joining", role: "alert" });
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  /** @param {Trouble} now */
  function explain(now) {
    const notes = keptNotes(showing().token);
    dialog = openDialog(now.title, ...explanation(now), notes && finishOnPaper(notes));
  }

  function draw() {
    const now = showing().hasEnded ? null : trouble();
    if (!now) dialog?.close();
    if (card.isConnected && !now) fill(byId("main"), waiting);
    if (now && (card.isConnected || waiting.some((node) => node.isConnected))) {
      fill(byId("main"), fill(card, h("h1", null, now.title), explanation(now)));
      return void fill(strip);
    }
    const help = pgettext("about a lost connection", "Help");
    fill(
      strip,
      now && [
        h("b", { class: "grow" }, now.title),
        status === "outdated"
          ? now.actions[0]
          : button(help, () => explain(now), { kind: "small" }),
      ],
    );
  }

  document.body.prepend(strip);
  statusEvents.addEventListener("change", draw);
  // The game's first screen replaces the card.
  new MutationObserver(() => !card.isConnected && draw()).observe(byId("main"), {
    childList: true,
  });
  draw();
}
