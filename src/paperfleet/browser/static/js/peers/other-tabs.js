/**
 * Each of the host's tabs has its own engine, which misses anyone whom it hasn't heard from. Guests
 * reach one tab, and the host may play in another, so the tabs tell each other who was heard.
 */

const TELL_EVERY_MS = 10_000;
const SIGN_OF_LIFE = /^\/(?:api|ui)\/games\/(\w+)(?:\/presence)?$/;

/**
 * @param {BroadcastChannel} tabs
 * @param {(path: string, call: {token: string}) => Promise<unknown>} askEngine
 * @returns {(path: string, token?: string | null) => void} to call for a request that succeeded
 */
export function shareAttendance(tabs, askEngine) {
  /** @type {Map<string, number>} by token */
  const toldAt = new Map();
  // A frozen tab hears late, so this must not take a seat back from a stand-in.
  tabs.onmessage = ({ data: { code, token } }) =>
    askEngine(`/ui/games/${code}/presence?unattended`, { token }).catch(() => {});
  return (path, token) => {
    const code = path.match(SIGN_OF_LIFE)?.[1];
    if (!(code && token) || Math.abs(Date.now() - (toldAt.get(token) ?? 0)) < TELL_EVERY_MS) return;
    toldAt.set(token, Date.now());
    tabs.postMessage({ code, token });
  };
}
