// The code that the pages offer for copying.

import { ROOT } from "../chart/api.js";
import { element, setText } from "../chart/dom.js";

const COPIED_MILLIS = 2000;

/** @param {import("./state.js").State} state */
export function embedSnippet({ window, country, k }) {
  return `<script type="module"
  src="${ROOT}podium-chart.js">
</script>
<podium-chart window="${window}"${country && ` country="${country}"`} k="${k}">
</podium-chart>`;
}

/** @param {string} videoId */
export function trackSnippet(videoId) {
  return `import { track } from
  "${ROOT}podium.js";

const video = document.querySelector("video");
track(video, { videoId: "${videoId}" });`;
}

/** @param {import("./state.js").State} state */
export function curlSnippet({ country }) {
  const view = `{"videoId": "my-video", "sessionId": "s1", "watchedSec": 45${country && `, "country": "${country}"`}}`;
  return `curl ${ROOT}v1/views \\\n  -d '${view}'`;
}

/**
 * @param {string} id of a pre element
 * @param {string} code
 */
export function showSnippet(id, code) {
  const pre = /** @type {HTMLElement} */ (document.getElementById(id));
  setText(pre, code);
  if (!pre.nextElementSibling) pre.after(copyButton(pre));
}

/** @param {HTMLElement} pre */
function copyButton(pre) {
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(pre.textContent ?? "");
      setText(button, "Copied");
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(pre);
      setText(button, "Selected");
    }
    setTimeout(() => setText(button, "Copy"), COPIED_MILLIS);
  });
  return button;
}
