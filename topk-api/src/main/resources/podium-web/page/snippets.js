// The code that the pages offer for copying.

import { Api, FILTERS, attributeOf } from "../chart/api.js";
import { element, setText } from "../chart/dom.js";
import { pageWords } from "./language.js";

const ROOT = Api.at().root;
const COPIED_MILLIS = 2000;
const VISIT = Math.random().toString(36).slice(2, 8);

/** @param {import("./state.js").State} state */
export function embedSnippet(state) {
  const attributes = /** @type {const} */ ([state.period ? "period" : "window", "country", ...FILTERS, "k"])
    .filter((name) => state[name])
    .map((name) => `${attributeOf(name)}="${state[name].replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`);
  return `<script type="module"
  src="${ROOT}podium-chart.js">
</script>
<podium-chart ${attributes.join(" ")}>
</podium-chart>`;
}

/** @param {string} videoId */
export function trackSnippet(videoId) {
  return `<script type="module">
  import { track } from
    "${ROOT}podium.js";

  const video = document.querySelector("video");
  track(video, { videoId: "${videoId}" });
</script>`;
}

/**
 * Each country's command has a session of its own, or the second to be run would be a repeat of the first.
 * @param {import("./state.js").State} state
 */
export function curlSnippet({ country }) {
  const place = country && `, "country": "${country}"`;
  const view = `{"videoId": "my-video", "sessionId": "${VISIT}${country}", "watchedSec": 45${place}}`;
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
  const button = element("button", { type: "button", "aria-live": "polite" });
  /** @param {import("../chart/words.js").Key} key */
  const say = (key) => {
    button.dataset.words = key;
    setText(button, pageWords().say(key));
  };
  say("page.copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(pre.textContent ?? "");
      say("page.copied");
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(pre);
      say("page.selected");
    }
    setTimeout(() => say("page.copy"), COPIED_MILLIS);
  });
  return button;
}
