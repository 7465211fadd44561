/** The lobby's part in pass and play: adding the people on this device, and placing their fleets. */

import { readGrid } from "../game/cells.js";
import { GAMES } from "../game/descriptions.js";
import { api } from "../lib/api.js";
import { button, iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { field, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { region } from "../lib/redraw.js";
import { isolated } from "../lib/words.js";
import { placeBehindCover } from "./cover.js";
import { fits } from "./fleet-editor.js";
import { setSharedTokens, sharedTokens, startSharing } from "./sharing.js";
import { draftOf } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./session.js").Sharer} Sharer */

/** For a lobby that isn't shared yet. @param {Session} session */
export function shareButton(session) {
  const begin = () => {
    startSharing(session.token ?? "");
    return session.reopen();
  };
  return button(_("Add someone on this device"), begin, { icon: "people" });
}

/** Stands where the placer would, and shows no ships. @param {Session} session */
export function sharedFleets(session) {
  const own = session.token ?? "";
  const list = region();
  const name = h("input", { dir: "auto", autocomplete: "off", enterkeyhint: "done" });
  const error = h("p", { class: "error", role: "alert" });
  const form = h(
    "form",
    { class: "row add-sharer", onsubmit: action(add, error) },
    field(_("Another player"), name),
    h("button", { class: "button" }, icon("plus"), _("Add")),
  );
  const alone = button(_("Nobody shares this device"), stop, { kind: "quiet small" });

  async function add() {
    const typed = name.value;
    const { token } = await session.call("POST", "/players", { name: typed });
    setSharedTokens(own, [...sharedTokens(own), token]);
    if (name.value === typed) name.value = "";
    const { you } = await api(session.path, { token });
    session.sharers.push({ token, seat: you.seat });
    draw();
  }

  // A token whose seat has been removed will never work again.
  session.listen((view, before) => {
    const isIn = (/** @type {Session["view"]} */ at, /** @type {number} */ seat) =>
      [...at.players, ...at.sitting_out].some((person) => person.seat === seat);
    const gone = session.sharers.filter(({ seat }) => isIn(before, seat) && !isIn(view, seat));
    const kept = sharedTokens(own).filter((each) => !gone.some(({ token }) => token === each));
    if (gone.length) setSharedTokens(own, kept);
  });

  /** @param {Session["sharing"][number]} person */
  async function remove({ name, seat, token }) {
    if (
      await ask({
        title: _("Remove {player}?", { player: isolated(name) }),
        yes: _("Remove"),
        danger: true,
      })
    )
      await api(`${session.path}/seats/${seat}`, { method: "DELETE", token });
  }

  function stop() {
    setSharedTokens(own, []);
    return session.reopen();
  }

  /** One person, and then each of the others who has yet to place. @param {Sharer} first */
  async function placeFrom(first) {
    const done = new Set();
    /** @type {Sharer | undefined} */
    let next = first;
    while (next && (await place(next))) {
      done.add(next.seat);
      next = session.sharing.find(({ seat, placed }) => !placed && !done.has(seat));
    }
  }

  /** @param {Sharer} sharer */
  async function place({ token }) {
    const { you, rules } = await api(session.path, { token });
    const save = (/** @type {unknown} */ ships) =>
      api(`${session.path}/fleet`, { method: "PUT", body: { ships }, token });
    // Its owner may have placed a fleet here before the device was shared.
    const draft = draftOf(session.code, you.seat).get();
    const unsent = draft && fits(draft, { ...rules, grid: readGrid(rules.grid) }) ? draft : null;
    return placeBehindCover({ name: you.name, rules, fleet: you.fleet ?? unsent, save });
  }

  /** @param {Session["sharing"][number]} person */
  const row = (person) =>
    h(
      "li",
      null,
      h("bdi", { class: "grow" }, person.name),
      person.placed && icon("check"),
      button(person.placed ? _("Move ships") : _("Place ships"), () => placeFrom(person), {
        kind: person.placed ? "small" : "small primary",
        "aria-label": person.placed
          ? _("Move ships: {player}", { player: person.name })
          : _("Place ships: {player}", { player: person.name }),
        "data-key": person.seat,
      }),
      iconButton("close", _("Remove {player}", { player: person.name }), () => remove(person), {
        kind: "quiet small",
        disabled: person.token === own,
      }),
    );

  function draw() {
    const { sharing, view } = session;
    list.show([sharing], () => h("ul", { class: "ruled sharers" }, sharing.map(row)));
    form.hidden = view.players.length >= GAMES[view.rules.base].seats;
    // Those who sit out have no other copy of their links.
    const present = [...view.players, ...view.sitting_out].map(({ seat }) => seat);
    alone.hidden = session.sharers.some(
      ({ seat, token }) => token !== own && present.includes(seat),
    );
  }

  const element = h(
    "section",
    { class: "card stack tight" },
    h("h2", null, _("On this device")),
    h("p", { class: "small muted" }, _("Pass it round. A cover hides each fleet from the others.")),
    list.element,
    form,
    error,
    alone,
  );
  return { element, draw };
}
