/** What holds the table up, and what this person can do about it. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { region } from "../lib/redraw.js";
import { isolated } from "../lib/words.js";
import { isAbsent, mayStandIn } from "./presence.js";
import { choicesIn } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").Player} Player */
/** @typedef {{text: string, offers: Record<string, (() => unknown) | false | undefined>}} Note */

/** @param {Session} session */
export function tableNote(session) {
  const { element, show } = region({ class: "note small table-note", role: "status" });

  function draw() {
    const election = hostGone(session);
    const note = keptForMe(session) ?? standInNeeded(session) ?? heldUp(session) ?? election;
    const offers = Object.entries({ ...note?.offers, ...election?.offers }).flatMap(
      ([label, work]) => (work ? [{ label, work }] : []),
    );
    const buttons = () =>
      offers.map(({ label, work }) => button(label, work, { kind: "small", "data-key": label }));
    show(
      [note?.text, offers, session.view.due_at],
      () => note && [h("p", null, note.text), h("div", { class: "row" }, buttons())],
    );
  }

  return { element, draw };
}

/** @param {Session} session @returns {Note | undefined} */
function keptForMe(session) {
  if (!session.view.member?.away) return;
  const { code, token } = session;
  const comeBack = async () =>
    session.accept(await api(`/ui/games/${code}/presence`, { method: "POST", token }));
  return {
    text: _("The others went on while you were away."),
    offers: { [_("I’m back")]: comeBack },
  };
}

/** During play, an absent host is no trouble until the turn reaches someone absent. @param {Session} session @returns {Note | undefined} */
function standInNeeded(session) {
  const { view } = session;
  const onTurn = view.players.find(({ name }) => name === view.turn);
  if (!mayStandIn(view) || view.rematch || (onTurn && (onTurn.bot || !isAbsent(onTurn)))) return;
  const host = [...view.players, ...view.sitting_out].find((person) => person.host);
  const text = view.stand_in
    ? _("{player}, who stood in as the host, is away too.", { player: isolated(view.stand_in) })
    : _("The host, {player}, is away.", { player: isolated(host?.name ?? "") });
  const offers = {
    [_("Stand in")]: () => session.call("POST", "/stand-in"),
    [_("Nudge")]: nudging(session),
  };
  return { text, offers };
}

/** @param {Session} session @returns {Note | undefined} */
function heldUp(session) {
  const { member, players, status, turn } = session.view;
  if (!member) return;
  const others = players.filter(({ seat, bot }) => seat !== member.seat && !bot);
  const inCharge = member.host || member.stand_in;
  if (status === "lobby") return lobbyNote(session, others, inCharge);
  const onTurn = others.find(({ name }) => name === turn);
  return onTurn && lateNote(session, onTurn, inCharge);
}

/** @param {Session} session @param {Player[]} others @param {boolean} inCharge @returns {Note | undefined} */
function lobbyNote(session, others, inCharge) {
  const shipless = others.find(({ pencil, placed }) => pencil && !placed);
  if (shipless && inCharge) {
    const give = async () => (await import("./no-phone.js")).offerFleet(session, shipless);
    const text = _("{player} has no ships yet.", { player: isolated(shipless.name) });
    return { text, offers: { [_("Give them ships")]: give } };
  }
  const missing = others.find((player) => isAbsent(player) && !player.pencil);
  if (!missing) return;
  const sitOut = () => session.call("POST", `/seats/${missing.seat}/sit-out`);
  return {
    text: _("{player} isn’t here.", { player: isolated(missing.name) }),
    offers: { [_("Play without them")]: inCharge && sitOut },
  };
}

/** @param {Session} session @param {Player} player @param {boolean} inCharge @returns {Note | undefined} */
function lateNote(session, player, inCharge) {
  const { room, code, due_at, next_round } = session.view;
  const isLate = due_at !== null && due_at < Date.now() / 1000;
  if (!isLate && (player.pencil || !isAbsent(player))) return;
  const [choices, turn] = [choicesIn(room), `${code} ${next_round} ${player.seat}`];
  if (choices.get().waitingFor === turn) return;

  function wait() {
    choices.update((old) => ({ ...old, waitingFor: turn }));
    session.changed();
  }

  const toBot = async () => (await import("./seat-options.js")).handToBot(session, player);
  const blanks = { player: isolated(player.name) };
  return {
    text: isLate ? _("{player} is late.", blanks) : _("{player} seems to be away.", blanks),
    offers: {
      [_("Nudge")]: nudging(session),
      [_("Keep waiting")]: (isLate || inCharge) && wait,
      [_("Hand to a bot")]: inCharge && toBot,
    },
  };
}

/** Between games. @param {Session} session @returns {Note | undefined} */
function hostGone(session) {
  const { election, member, status, players, sitting_out } = session.view;
  if (!election || !member || status === "playing") return;
  const host = [...players, ...sitting_out].find((person) => person.host);
  const elect = async () => (await import("./election.js")).openElection(session);
  return {
    text: _("The host, {player}, has been away for a whole game.", {
      player: isolated(host?.name ?? ""),
    }),
    offers: { [_("Elect a new host")]: elect },
  };
}

/** The work of a Nudge button, if there is anyone to nudge. @param {Session} session */
export function nudging(session) {
  const { due_at, turn, you } = session.view;
  const nudge = async () => (await import("./nudge.js")).openNudge(session.view);
  return due_at !== null && turn !== you?.name ? nudge : undefined;
}
