/**
 * Sharing the host's engine among guests. It has one of their jobs at a time, so the host's own
 * request waits for one at most.
 */

/** After a burst, a guest has 10 requests a second, and a quarter of the engine's time. */
const [REQUEST_COST_MS, REQUESTS_BURST_MS] = [100, 10_000];
const [WORK_COST, WORK_BURST_MS] = [4, 20_000];
const MOST_CHARGED_MS = 2000; // a longer job has also waited for a library to load
const MOST_WAITING = 20;

/** @typedef {{requestsPaidAt: number, workPaidAt: number}} Account when its debts run out */

export function fairShare(now = () => performance.now()) {
  /** @type {{account: Account, run: () => Promise<void>}[]} */
  const waiting = [];
  let [isBusy, timer] = [false, 0];

  async function runNext() {
    if (isBusy || !waiting.length) return;
    clearTimeout(timer);
    const began = now();
    const debts = waiting.map(({ account }) => Math.max(0, account.workPaidAt - began));
    const least = Math.min(...debts);
    if (least > WORK_BURST_MS) {
      timer = setTimeout(runNext, least - WORK_BURST_MS);
      return;
    }
    const [{ account, run }] = waiting.splice(debts.indexOf(least), 1);
    isBusy = true;
    await run();
    account.workPaidAt = began + least + WORK_COST * Math.min(now() - began, MOST_CHARGED_MS);
    isBusy = false;
    runNext();
  }

  /** One guest's share. */
  return () => {
    /** @type {Account} */
    const account = { requestsPaidAt: 0, workPaidAt: 0 };
    return {
      /** Count a request, or refuse it. */
      admits() {
        const debt = Math.max(0, account.requestsPaidAt - now());
        const mine = waiting.filter((job) => job.account === account);
        if (debt >= REQUESTS_BURST_MS || mine.length >= MOST_WAITING) return false;
        account.requestsPaidAt = now() + debt + REQUEST_COST_MS;
        return true;
      },
      /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
      inTurn: (job) =>
        new Promise((resolve, reject) => {
          waiting.push({ account, run: () => job().then(resolve, reject) });
          runNext();
        }),
    };
  };
}
