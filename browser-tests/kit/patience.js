import { setTimeout as sleep } from "node:timers/promises";

/** How long any one wait may take: enough for a busy machine. */
export const PATIENCE_MILLIS = 120_000;

/**
 * Gives up on work that has no deadline of its own.
 * @template T
 * @param {string} what names the work in the error
 * @param {T | Promise<T>} work
 * @param {number} [millis]
 * @returns {Promise<T>}
 */
export function inTime(what, work, millis = PATIENCE_MILLIS) {
  // Made now, so that its stack names the caller.
  const late = new Error(`${what} did not end within ${millis / 1000} s`);
  let timer;
  const deadline = new Promise((resolve, reject) => (timer = setTimeout(reject, millis, late)));
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}

/**
 * Runs the check until it stops throwing, and gives its result.
 * @template T
 * @param {() => T | Promise<T>} check
 * @param {number} [pauseMillis] between tries
 */
export async function eventually(check, pauseMillis = 250) {
  const deadline = Date.now() + PATIENCE_MILLIS;
  for (;;) {
    try {
      return await inTime("A check", check());
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(pauseMillis);
    }
  }
}
