/** Reloading a page for its language, with what was typed in it kept. */

const PATIENCE_MS = 8000;

/** From the server, or from the service worker. @param {string} address */
export const isWithinReach = (address) =>
  fetch(address, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => status < 500,
    () => false,
  );

/** With no signal, a reload would lose a page that isn't kept on the device. */
export const canReload = () => isWithinReach(location.pathname);

export async function reloadIfPossible() {
  if (await canReload()) location.reload();
}
