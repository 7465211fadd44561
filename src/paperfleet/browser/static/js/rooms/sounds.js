/** The game's sounds and buzzes, made from tones and filtered noise. */

import { preferences } from "./storage.js";

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {{audio: AudioContext, hiss: AudioBuffer} | undefined} */
let speaker;

const SOUNDS = {
  shot() {
    noise("bandpass", 1800, 500, 0.09, 0.35);
    tone("sine", 190, 70, 0.1, 0.3);
  },
  miss() {
    tone("sine", 260, 900, 0.11, 0.25);
    tone("sine", 420, 1200, 0.08, 0.1, 0.13);
    noise("highpass", 2500, 5000, 0.3, 0.04);
  },
  hit() {
    noise("lowpass", 4000, 200, 0.4, 0.55);
    tone("triangle", 220, 55, 0.25, 0.4);
    melody([784, 1175], 0.08, 0.09, 0.08);
  },
  struck() {
    noise("lowpass", 900, 90, 0.5, 0.6);
    for (const pitch of [147, 208]) tone("square", pitch, pitch * 0.8, 0.45, 0.07);
  },
  sinking() {
    goDown();
    melody([523, 659, 784], 0.09, 0.12, 0.1);
  },
  loss() {
    goDown();
    melody([392, 330, 262, 196], 0.16, 0.14, 0.1);
  },
  win() {
    melody([523, 659, 784, 1047], 0.1, 0.15);
    for (const pitch of [659, 784, 1047, 1319]) tone("triangle", pitch, pitch, 0.7, 0.08, 0.45);
  },
  over: () => melody([440, 392, 349], 0.2, 0.1),
  turn: () => melody([659, 880], 0.14, 0.12),
};

/** Milliseconds on and off. @type {Record<Sound, number[]>} */
const BUZZES = {
  shot: [],
  miss: [12],
  hit: [45],
  struck: [130, 40, 60],
  sinking: [45, 40, 45, 40, 160],
  loss: [420],
  win: [50, 50, 50, 50, 50, 50, 240],
  over: [],
  turn: [90, 60, 90],
};

/** A browser makes no sound until the page has been touched, so a touch calls this. */
export function enableAudio() {
  if (preferences.get().muted || !window.AudioContext) return;
  if (!speaker) {
    const audio = new AudioContext();
    const hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    const samples = hiss.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
    speaker = { audio, hiss };
  }
  if (speaker.audio.state !== "running") speaker.audio.resume().catch(() => {});
}

/** Muted, only the buzz for one's turn is left. @param {Sound} name */
export function play(name) {
  const { muted } = preferences.get();
  const mayBuzz = navigator.userActivation?.hasBeenActive !== false && (!muted || name === "turn");
  if (mayBuzz && BUZZES[name].length) navigator.vibrate?.(BUZZES[name]);
  if (!muted && speaker?.audio.state === "running") SOUNDS[name]();
}

/** A blast, a long groan, and bubbles. */
function goDown() {
  noise("lowpass", 3000, 60, 0.9, 0.6);
  tone("triangle", 180, 40, 0.9, 0.35);
  for (const [index, pitch] of [300, 420, 350, 520].entries())
    tone("sine", pitch, pitch * 2.2, 0.06, 0.1, 0.5 + index * 0.11);
}

/** @param {number[]} pitches @param {number} gap @param {number} volume */
function melody(pitches, gap, volume, delay = 0) {
  for (const [index, pitch] of pitches.entries())
    tone("triangle", pitch, pitch, 0.45, volume, delay + index * gap);
}

/** @param {OscillatorType} type @param {number} from hertz @param {number} to @param {number} seconds @param {number} volume */
function tone(type, from, to, seconds, volume, delay = 0) {
  if (!speaker) return;
  const source = new OscillatorNode(speaker.audio, { type });
  sweep(source, source, [from, to], seconds, volume, delay);
}

/** @param {BiquadFilterType} type @param {number} from hertz @param {number} to @param {number} seconds @param {number} volume */
function noise(type, from, to, seconds, volume) {
  if (!speaker) return;
  const source = new AudioBufferSourceNode(speaker.audio, { buffer: speaker.hiss });
  const filter = new BiquadFilterNode(speaker.audio, { type });
  source.connect(filter);
  sweep(source, filter, [from, to], seconds, volume, 0);
}

/**
 * Slide a pitch while the sound dies away.
 * @param {AudioScheduledSourceNode} source
 * @param {OscillatorNode | BiquadFilterNode} pitched
 * @param {[number, number]} hertz
 * @param {number} seconds
 * @param {number} volume
 * @param {number} delay
 */
function sweep(source, pitched, [from, to], seconds, volume, delay) {
  const { context } = source;
  const [start, end] = [context.currentTime + delay, context.currentTime + delay + seconds];
  const loudness = new GainNode(context);
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
  pitched.connect(loudness).connect(context.destination);
  source.start(start);
  source.stop(end);
}
