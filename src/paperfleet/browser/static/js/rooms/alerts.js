/** Getting a player's attention: the title, a buzz, a chime, and words for a screen reader. */

import { narration, outcome } from "../game/reports.js";
import { iconButton } from "../lib/buttons.js";
import { fill, icon, setProps } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notify.js";
import { isolated } from "../lib/words.js";
import { prefer, preferences } from "./storage.js";

/** @typedef {import("../game/types.js").View} View */

const MOST_NARRATED = 12;
const TURN_NOTES = [659, 880];
const SINKING_NOTES = [392, 330, 262, 196];
const END_NOTES = [523, 659, 784, 1047];

/** @type {AudioContext | undefined} */
let audio;

/** @param {View} view */
export const isMyTurn = (view) => view.turn !== null && view.turn === view.you?.name;

/** @param {import("./session.js").Session} session */
export function alertToChanges(session) {
  // A browser makes no sound until the page has been touched.
  for (const type of ["click", "keydown"]) addEventListener(type, enableAudio);
  document.title = title(session);
  session.listen((view, before) => {
    document.title = title(session);
    const me = session.reader;
    const played = view.rounds.slice(before.rounds.length);
    for (const round of played.slice(-MOST_NARRATED)) announce(narration(round, me));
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
      ring(TURN_NOTES);
    } else if (isNewTurn && isHere(view.turn)) {
      announce(_("Pass to {player}.", { player: isolated(view.turn ?? "") }));
      if (!isHere(played.at(-1)?.player)) ring(TURN_NOTES);
    } else if (view.status === "finished" && before.status !== "finished") {
      announce(outcome(view.winners, me));
      ring(END_NOTES);
    }
  });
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

export const tollForSinking = () => ring(SINKING_NOTES);

function enableAudio() {
  if (preferences.get().muted || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {number[]} notes in hertz */
function ring(notes) {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([90, 60, 90]);
  if (audio?.state !== "running" || preferences.get().muted) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * 0.14;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

export function muteButton() {
  const element = iconButton("sound", "", () => {
    prefer({ muted: !preferences.get().muted });
    draw();
    toast(preferences.get().muted ? _("Sound is off.") : _("Sound is on."));
  });
  function draw() {
    const { muted } = preferences.get();
    const label = muted ? _("Turn sound on") : _("Turn sound off");
    fill(setProps(element, { "aria-label": label, title: label }), icon(muted ? "muted" : "sound"));
  }
  draw();
  return element;
}
