/**
 * Several people on one device. Between turns it shows the public sheet, as a television would,
 * and a person's ships only from when they say who they are until they fire or look away.
 */

import { ApiError, api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { onLookingAway } from "./cover.js";
import { findGame } from "./room.js";
import { notesOf } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * The game as the host sees it, if the host is here, and the seats that the tokens still hold.
 * @param {string} code
 * @param {string[]} tokens
 */
export async function findSharedGame(code, tokens) {
  const answers = await Promise.allSettled(tokens.map((token) => findGame(code, token)));
  const found = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
  const errors = answers.flatMap((answer) => (answer.status === "rejected" ? [answer.reason] : []));
  const failure = errors.find((error) => !(error instanceof ApiError && error.status === 401));
  const lead = found.find(({ view }) => view.member?.host) ?? found[0];
  if (failure || !lead) throw failure ?? errors[0];
  const { status } = lead.view;
  const sharers = found.flatMap(({ view, token }) =>
    view.member && token ? [{ token, seat: view.member.seat }] : [],
  );
  if (status === "finished") for (const { seat } of sharers) notesOf(lead.view.code, seat).remove();
  const isAlone = tokens.length === 1;
  if (isAlone && status !== "lobby") return { ...lead, sharers: [], covered: false };
  return { ...lead, sharers, covered: status === "playing" };
}

/** Cover a person's sheet once they fire or look away. @param {Session} session */
export function hideButton(session) {
  const hide = () => session.turnTo(session.home);
  const hasJustLeft = (/** @type {Session["view"]} */ { players }) =>
    players.some(({ seat, state }) => seat === session.me?.seat && state !== session.me.state);
  onLookingAway(hide, session.signal);
  session.listen((view, before) => {
    const fired = view.rounds.slice(before.rounds.length).map(({ player }) => player);
    if (fired.includes(view.you?.name ?? "") || hasJustLeft(before)) hide();
  });
  return button(_("Hide"), hide, { icon: "lock", kind: "quiet tool" });
}

/** The cover's dock. Its button keeps clear of Fire's place, which a second tap would find. @param {Session} session */
export function coverDock(session) {
  const label = h("span", { class: "clipped" });
  const lift = button(label, () => uncover(nextHere(session)), { kind: "primary large" });
  const others = button(_("Someone else"), chooseSomeone, { kind: "quiet small" });

  /** @param {Session["sharing"][number] | undefined} person */
  async function uncover(person) {
    if (!person) return;
    const { token } = person;
    try {
      const view = await api(session.path, { token });
      if (!document.hidden) session.turnTo({ token }, view);
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) await session.reopen();
      throw error;
    }
  }

  function chooseSomeone() {
    const people = session.sharing.map((person) =>
      button(_("I’m {player}", { player: isolated(person.name) }), () => uncover(person), {
        kind: "quiet",
      }),
    );
    const about = h("p", null, _("Your own sheet has your ships, your pencil and your menu."));
    openDialog(_("Who is looking?"), about, h("div", { class: "menu" }, people));
  }

  function draw() {
    const next = nextHere(session);
    lift.hidden = !next;
    fill(label, _("I’m {player}", { player: isolated(next?.name ?? "") }));
  }

  return { element: h("div", { class: "lift" }, lift, others), draw };
}

/** Of the people on this device, the one whose turn comes first. @param {Session} session */
function nextHere({ view, sharing }) {
  const place = (/** @type {string | null} */ name) =>
    view.players.findIndex((player) => player.name === name);
  const standing = sharing.filter(({ state }) => state === "in");
  return standing.find(({ name }) => place(name) >= place(view.turn)) ?? standing[0];
}
