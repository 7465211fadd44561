/** Getting a player's attention: the title, a buzz, a chime, and words for a screen reader. */

import { inFull } from "../game/news.js";
import { calledOut, narration, outcome } from "../game/reports.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, icon, setProps } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notify.js";
import {
  changeReading,
  hasVoice,
  muteVoice,
  reading,
  sentencesWaiting,
  speak,
  stopSpeaking,
} from "../lib/reading.js";
import { isolated } from "../lib/words.js";
import { afterDrama } from "./drama.js";
import { enableAudio, play } from "./sounds.js";
import { prefer, preferences } from "./storage.js";

/** @typedef {import("../game/types.js").View} View */

const MOST_NARRATED = 12;
const MOST_WAITING = 3;

/** @param {View} view */
export const isMyTurn = (view) => view.turn !== null && view.turn === view.you?.name;

/** @param {import("./session.js").Session} session */
export function alertToChanges(session) {
  for (const type of ["click", "keydown"]) addEventListener(type, enableAudio);
  document.title = title(session);
  session.listen((view, before) => {
    document.title = title(session);
    const me = session.reader;
    const played = view.rounds.slice(before.rounds.length);
    narrate(view, played, me);
    const heard = before.notices.at(-1)?.id ?? 0;
    for (const { text } of view.notices.filter(({ id }) => id > heard)) toast(text);
    if (view.rematch && !before.rematch) toast(_("A rematch is ready to join."));
    if (view.status === "lobby") announceReadiness(view, before);
    const isNewTurn = view.turn !== before.turn || view.next_round !== before.next_round;
    const isHere = (/** @type {string | null | undefined} */ player) =>
      session.sharing.some(({ name }) => name === player);
    if (isNewTurn && isMyTurn(view)) {
      announce(
        ngettext(
          "Your turn. You have {spelled} shot.",
          "Your turn. You have {spelled} shots.",
          view.allowance ?? 0,
        ),
      );
      chime();
    } else if (isNewTurn && isHere(view.turn)) {
      announce(_("Pass to {player}.", { player: isolated(view.turn ?? "") }));
      if (!isHere(played.at(-1)?.player)) chime();
    } else if (view.status === "finished" && before.status !== "finished") {
      announce(outcome(view.winners, me));
      if (document.hidden) chime();
    } else if (isNewTurn && view.turn && !session.viewpoint.token) {
      speak(_("It’s {player}’s turn.", { player: view.turn }));
    }
  });
}

/** After the round's own sounds, which start when the sheet is drawn. */
const chime = () => queueMicrotask(() => afterDrama(() => play("turn")));

/** The voice calls only the last, and drops its backlog if it is far behind. @param {View} view @param {View["rounds"]} played @param {string | undefined} me */
function narrate(view, played, me) {
  if (!played.length) return;
  if (sentencesWaiting() > MOST_WAITING) stopSpeaking();
  const { brief } = reading.get();
  for (const round of played.slice(-MOST_NARRATED)) {
    const text = brief ? inFull(view, round, me) : narration(round, me);
    announce(text, round === played.at(-1) ? (brief ? text : calledOut(round, me)) : "");
  }
}

/** @param {View} view @param {View} before */
function announceReadiness(view, before) {
  for (const { seat, name, placed } of view.players) {
    const was = before.players.find((player) => player.seat === seat);
    if (placed && was && !was.placed) announce(_("{player} is ready.", { player: name }));
  }
}

/** @param {import("./session.js").Session} session */
function title({ view, reader }) {
  const states = {
    lobby: _("Getting ready"),
    playing:
      view.turn === reader
        ? `● ${_("Your turn")}`
        : _("{player}’s turn", { player: isolated(view.turn ?? "") }),
    finished: outcome(view.winners, reader),
  };
  return `${states[view.status]} · ${reader ? isolated(reader) : view.code} · paperfleet`;
}

export function muteButton() {
  const element = iconButton("sound", "", () => {
    prefer({ muted: !preferences.get().muted });
    draw();
    toast(preferences.get().muted ? _("Sound is off.") : _("Sound is on."));
  });
  function draw() {
    const { muted } = preferences.get();
    muteVoice(muted);
    const label = muted ? _("Turn sound on") : _("Turn sound off");
    fill(setProps(element, { "aria-label": label, title: label }), icon(muted ? "muted" : "sound"));
  }
  draw();
  return element;
}

/** For a television, whose menu is out of reach. */
export function voiceButton() {
  const toggle = () => {
    changeReading({ aloud: !reading.get().aloud });
    if (reading.get().aloud && preferences.get().muted)
      toast(_("Sound is off. The speaker button turns it on."));
    speak(_("Each round will be called aloud."));
  };
  const element = button(_("Call aloud"), toggle, {
    icon: "say",
    kind: "quiet voice",
    hidden: !hasVoice,
  });
  const draw = () => setProps(element, { "aria-pressed": reading.get().aloud });
  addEventListener("reading-changed", draw);
  return draw();
}
