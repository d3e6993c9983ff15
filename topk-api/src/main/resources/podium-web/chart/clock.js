const LIKELY_AGE_MILLIS = 60_000;
const RECHECK_MILLIS = 600_000;

/**
 * Tells how old a list is. A device's clock can be hours out, but no CDN may cache the server's, so that is asked for
 * only when a list's age looks wrong.
 */
export class Clock {
  #deviceAheadMillis = 0;
  #checkedAt = -Infinity;
  #checking = Promise.resolve();
  #readServerMillis;

  /** @param {() => Promise<number>} readServerMillis */
  constructor(readServerMillis) {
    this.#readServerMillis = readServerMillis;
  }

  /** @param {{ to: string }} list */
  ageMillis(list) {
    return Date.now() - this.#deviceAheadMillis - Date.parse(list.to);
  }

  /**
   * Corrects for the device's clock if the list seems old or from the future. It never fails.
   * @param {{ to: string }} list
   */
  check(list) {
    const age = this.ageMillis(list);
    if ((age < -1000 || age > LIKELY_AGE_MILLIS) && Math.abs(Date.now() - this.#checkedAt) > RECHECK_MILLIS) {
      this.#checkedAt = Date.now();
      this.#checking = this.#readServerMillis().then(
        (serverMillis) => void (this.#deviceAheadMillis = Date.now() - serverMillis || 0),
        () => {},
      );
    }
    return this.#checking;
  }
}
