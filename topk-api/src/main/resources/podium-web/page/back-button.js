// The page's history entries: when a choice makes one, and where each was scrolled to.

// Safari allows 100 changes to the history in 30 s.
const SAVE_MILLIS = 400;

/**
 * The browser would restore the scroll position while the page is still too short for it, so each entry keeps its own
 * until its list has been drawn. An entry that has none goes to its open video.
 * @param {import("../podium-chart.js").PodiumChart} chart
 */
export function keepScroll(chart) {
  let isRestoring = true;
  let nextSave = 0;

  function save() {
    nextSave = 0;
    if (isRestoring || history.state?.scrollY === scrollY) return;
    history.replaceState({ scrollY }, "");
    nextSave = setTimeout(save, SAVE_MILLIS);
  }

  function restore() {
    if (!isRestoring) return;
    isRestoring = false;
    if (history.state) scrollTo(0, history.state.scrollY);
    else chart.scrollToVideo();
  }

  history.scrollRestoration = "manual";
  chart.addEventListener("podium-list", restore);
  addEventListener("scroll", () => nextSave || save());
  addEventListener("popstate", () => (isRestoring = true));
  // A reader who has begun to use the page is not to be moved.
  for (const input of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(input, () => (isRestoring = false), { passive: true });
  }
}

/**
 * Gives each choice in the form a history entry. But a key changes a control at every press, so a run of presses in one
 * control is one choice.
 * @param {HTMLFormElement} form
 * @param {(name: string, value: string) => URL} urlWith
 * @param {() => void} show
 * @returns {(name: string, value: string) => void} makes a choice for a control that has no change event
 */
export function recordChoices(form, urlWith, show) {
  let isKeyed = false;
  let runName = "";
  /** @param {EventTarget | null} target */
  const control = (target) => /** @type {HTMLInputElement | null} */ (target);

  form.addEventListener("keydown", () => (isKeyed = true));
  form.addEventListener("pointerdown", () => (isKeyed = false));
  form.addEventListener("focusout", (event) => control(event.relatedTarget)?.name === runName || (runName = ""));
  addEventListener("popstate", () => (runName = ""));
  // Enter in a field would send the form.
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", (event) => {
    const { name = "", value = "" } = control(event.target) ?? {};
    choose(name, value);
  });

  /** @type {(name: string, value: string) => void} */
  function choose(name, value) {
    history.replaceState({ scrollY }, "");
    history[isKeyed && name === runName ? "replaceState" : "pushState"]({ scrollY }, "", urlWith(name, value));
    runName = isKeyed ? name : "";
    show();
  }
  return choose;
}
