/** The screens for someone with no seat in this tab: joining, and links that lead nowhere. */

import { GAMES } from "../game/descriptions.js";
import { button } from "../lib/buttons.js";
import { field, fill, h, icon } from "../lib/dom.js";
import { go, isStatic, tableKey } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { region } from "../lib/redraw.js";
import { isolated, listing } from "../lib/words.js";
import { keeperNote } from "./invite.js";
import { liveSeatsIn, prefer, preferences, seatPath } from "./storage.js";

/**
 * A form that asks for a name, and remembers it once `use` has accepted it.
 * @param {string} verb
 * @param {(name: string) => Promise<unknown>} use
 * @param {string} [value]
 * @param {boolean} [isOwn] false for another person's name, which is not remembered
 */
export function nameForm(verb, use, value = preferences.get().name, isOwn = true) {
  const input = h("input", {
    value,
    dir: "auto",
    autocomplete: isOwn ? "nickname" : "off",
    enterkeyhint: "go",
    autofocus: true,
  });
  const error = h("p", { class: "error", role: "alert" });
  const submit = async () => {
    await use(input.value);
    if (isOwn) prefer({ name: input.value.trim() });
  };
  return h(
    "form",
    { class: "stack", onsubmit: action(submit, error) },
    field(isOwn ? _("Your name") : _("Their name"), input),
    error,
    h("button", { class: "button primary large" }, verb),
  );
}

/** @param {import("./session.js").Session} session */
export function joinScreen(session) {
  const saved = liveSeatsIn(session.view);
  const [heading, playerNames] = [h("h1"), h("p", { class: "lead" })];
  const full = h("p", { class: "note" }, _("The table is full, but you can watch."));
  const forms = region({ class: "stack" });
  const everyone = [...session.view.players, ...session.view.sitting_out];
  const taken = everyone.some(
    (each) => each.name === preferences.get().name && !("needs_link" in each && each.needs_link),
  );
  const form = nameForm(
    saved.length ? _("Join as another player") : _("Join the game"),
    async (name) => {
      const { token } = await session.call("POST", "/players", { name });
      go(seatPath(session.code, token), { replace: true });
    },
    taken ? "" : undefined,
  );
  if (saved.length) {
    form.querySelector("input")?.removeAttribute("autofocus");
    form.querySelector("button")?.classList.remove("primary", "large");
  }
  const resume = saved.map(({ token, name }) =>
    h(
      "a",
      { class: "button primary large", href: seatPath(session.code, token) },
      _("Carry on as {player}", { player: isolated(name) }),
    ),
  );
  const watch = h(
    "a",
    { class: "button quiet", href: `/g/${session.code}?watch` },
    icon("screen"),
    _("Just watch"),
  );

  function draw() {
    const { rules, players, status } = session.view;
    const open = status === "lobby" && players.length < GAMES[rules.base].seats;
    fill(heading, GAMES[rules.base].title);
    fill(
      playerNames,
      _("At the table: {players}.", {
        players: listing(players.map(({ name }) => isolated(name))),
      }),
    );
    playerNames.hidden = !players.length;
    const isFull = players.length >= GAMES[rules.base].seats && !saved.length;
    const overflows = isFull && !isStatic;
    forms.show([overflows], () => (overflows ? secondTableForm(session) : form));
    forms.element.hidden = !open && !overflows;
    full.hidden = open || status !== "lobby" || overflows;
  }

  return {
    element: h(
      "section",
      { class: "card stack joining" },
      heading,
      playerNames,
      resume,
      forms.element,
      full,
      watch,
      keeperNote(),
    ),
    draw,
  };
}

/** @param {import("./session.js").Session} session */
function secondTableForm(session) {
  const join = async (/** @type {string} */ name) =>
    go(await (await import("./second-table.js")).joinSecondTable(session, name), { replace: true });
  const about = _("The table is full, so latecomers play at a second one.");
  return [h("p", { class: "note" }, about), nameForm(_("Play at a second table"), join)];
}

/** @param {import("../lib/api.js").ApiError} error */
export function brokenLinkScreen(error) {
  const revoked = error.status === 401;
  const heading = revoked ? _("This link no longer works") : _("There is no such game");
  const advice = revoked
    ? _(
        "The seat has a new link, went to a bot, or was removed. To play on, ask the host for a new link.",
      )
    : tableKey
      ? _("The host has deleted it.")
      : isStatic
        ? _(
            "It isn’t on this device. If someone invited you, the link was cut short: ask them to send it again.",
          )
        : _("Check the code with the host. If it is right, the game has been deleted.");
  document.title = `${heading} · paperfleet`;
  return h(
    "section",
    { class: "card stack joining" },
    h("h1", null, heading),
    h("p", { role: "alert" }, advice),
    revoked && keeperNote(),
    // A link to this very address would do nothing, if it has a table's key in its fragment.
    revoked && button(_("Back to this game"), () => location.reload(), { kind: "primary" }),
    h("a", { class: ["button", !revoked && "primary"], href: "/" }, _("Go to the home page")),
  );
}
