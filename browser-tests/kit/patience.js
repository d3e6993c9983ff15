import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MILLIS = 120_000;

/**
 * Runs the check until it stops throwing, for long enough on a busy machine, and gives its result.
 * @template T
 * @param {() => T | Promise<T>} check
 * @param {number} [pauseMillis] between tries
 */
export async function eventually(check, pauseMillis = 250) {
  const deadline = Date.now() + PATIENCE_MILLIS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(pauseMillis);
    }
  }
}
