/** How this device's owner reads: large print, a voice, and brief announcements. */

import { language } from "./i18n.js";
import { stored } from "./storage.js";

export const reading = stored("reading", { large: false, aloud: false, brief: false });
export const hasVoice = "speechSynthesis" in globalThis;

/** With the device's own accent, if it has one for this language: "es-MX". */
const voiceLanguage = () =>
  navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

let muted = false;
/** @type {Set<SpeechSynthesisUtterance>} */
const waiting = new Set();

export const applyPrintSize = () =>
  document.documentElement.classList.toggle("large-print", reading.get().large);

export const openReadingSettings = async () =>
  (await import("./reading-dialog.js")).openReadingDialog();

/** Say it with the browser's voice, if that is wanted. @param {string} text */
export function speak(text) {
  if (!text || !hasVoice || muted || !reading.get().aloud) return;
  const sentence = new SpeechSynthesisUtterance(text);
  const done = () => waiting.delete(sentence);
  waiting.add(Object.assign(sentence, { lang: voiceLanguage(), onend: done, onerror: done }));
  speechSynthesis.speak(sentence);
}

export const sentencesWaiting = () => waiting.size;

/** Drop what is being said, and all that waits to be. */
export function stopSpeaking() {
  if (waiting.size) speechSynthesis.cancel();
  waiting.clear();
}

/** For a page that has a mute button. @param {boolean} isMuted */
export function muteVoice(isMuted) {
  muted = isMuted;
  if (muted) stopSpeaking();
}

export const isVoiceMuted = () => muted;

/** @param {Partial<ReturnType<typeof reading.get>>} changes */
export function changeReading(changes) {
  stopSpeaking();
  reading.update((old) => ({ ...old, ...changes }));
  applyPrintSize();
  dispatchEvent(new Event("reading-changed"));
}
