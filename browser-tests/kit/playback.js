// What runs in a site's page to work its video. The function is sent as text, so it may use nothing outside itself.

/** Runs first in the page. `skip` moves the page's clocks on, and so does ?later. */
export function preparePage() {
  const TICK_MILLIS = 20;
  // Counted in ticks, so that a page which gets no processor does not use them up.
  const MAX_STILL_TICKS = 20_000 / TICK_MILLIS;

  let aheadMillis = Number(new URLSearchParams(location.search).get("later"));
  for (const clock of [Date, performance]) {
    const now = clock.now.bind(clock);
    clock.now = () => now() + aheadMillis;
  }
  window.skip = (millis) => (aheadMillis += millis);
  Object.defineProperty(window, "video", { get: () => document.querySelector("video") });

  /**
   * Waits until the condition holds of the events heard since the call, and gives "". If the video stands still
   * instead, it gives the video's state.
   * @param {(heard: Set<string>) => unknown} isDone
   * @returns {Promise<string>}
   */
  window.awaitVideo = async (isDone) => {
    const { video } = window;
    const heard = new Set();
    const listening = new AbortController();
    for (const name of ["pause", "ended", "seeked"]) {
      video.addEventListener(name, () => heard.add(name), { signal: listening.signal });
    }
    let [state, stillTicks, ticker] = ["", 0, 0];
    const stall = await new Promise((resolve) => {
      ticker = setInterval(() => {
        if (isDone(heard)) return resolve("");
        const { currentTime, readyState, paused, seeking, ended, error } = video;
        const now = JSON.stringify({ currentTime, readyState, paused, seeking, ended, error: error?.message });
        [state, stillTicks] = [now, now === state ? stillTicks + 1 : 0];
        if (error || stillTicks > MAX_STILL_TICKS) resolve(`the video stands still at ${state}`);
      }, TICK_MILLIS);
    });
    clearInterval(ticker);
    listening.abort();
    return stall;
  };

  /** Gives "", or how the browser failed to stop between the two seconds or at the end. */
  window.playVideo = async (toSec, limitSec, rate) => {
    const { video } = window;
    let isPausedHere = false;
    const stopping = window.awaitVideo((heard) => {
      if (!video.paused && !video.seeking && video.currentTime >= toSec) {
        isPausedHere = true;
        video.pause();
      }
      // A page that was held up can pause a video at its very end. Chromium then sets `ended`, but sends no such event.
      return heard.has("ended") || (heard.has("pause") && (isPausedHere || !video.ended));
    });
    video.muted = true;
    video.defaultPlaybackRate = video.playbackRate = rate;
    let refusal = "";
    video.play().catch((error) => (refusal = ` (${error.message})`));
    const stall = await stopping;
    const { currentTime, ended } = video;
    if (stall) return stall + refusal;
    if (currentTime > limitSec) return `played to ${currentTime} s, past ${limitSec} s`;
    return ended || isPausedHere ? "" : `the browser paused the video at ${currentTime} s${refusal}`;
  };

  /** Gives "", or how the browser failed to seek. */
  window.seekVideo = async (toSec) => {
    const { video } = window;
    const stall = await window.awaitVideo(() => video.readyState);
    if (stall) return stall;
    video.currentTime = toSec;
    return window.awaitVideo((heard) => heard.has("seeked") && !video.seeking);
  };
}
