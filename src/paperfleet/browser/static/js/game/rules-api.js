/** Asking the rules, which keep nothing: the server answers, or else this device does. */

import { api } from "../lib/api.js";

const TIMEOUT_MS = 70_000;

/** @param {string} path @param {unknown} body */
export const askRules = (path, body) => api(path, { body, anywhere: true, timeout: TIMEOUT_MS });
