import { Api } from "../chart/api.js";
import { setText } from "../chart/dom.js";
import { track } from "../podium.js";
import { byId } from "./by-id.js";
import { pageWords, speak } from "./language.js";
import { showSnippet, trackSnippet } from "./snippets.js";

const VIEW = { videoId: "podium-example", country: "AQ" };

const video = /** @type {HTMLVideoElement} */ (byId("clip"));
const token = /** @type {HTMLInputElement} */ (byId("token"));

/** @type {{ needsToken?: boolean, reason?: string } | null} why a view from here would not count */
let obstacle = null;

/**
 * Posts a view of no seconds, which Podium checks like any other and never counts.
 * @param {string} sessionId
 * @returns {Promise<typeof obstacle>}
 */
async function tryView(sessionId) {
  try {
    const body = JSON.stringify({ ...VIEW, sessionId, watchedSec: 0 });
    const answer = await fetch(`${Api.at().root}v1/views`, { method: "POST", body });
    const result = await answer.json().catch(() => ({}));
    if (answer.status === 202) return null;
    if (/token|session/.test(result.rejected?.[0]?.code)) return { needsToken: true };
    return { reason: result.detail ?? `HTTP ${answer.status}` };
  } catch (error) {
    return { reason: String(error) };
  }
}

async function useToken() {
  const sessionId = token.value.trim();
  track(video, { ...VIEW, sessionId: sessionId || undefined });
  const found = await tryView(sessionId || "trial");
  if (sessionId !== token.value.trim()) return;
  obstacle = found;
  show();
}

function show() {
  const words = pageWords();
  const { needsToken, reason } = obstacle ?? {};
  const heading = needsToken ? "example.signedHeading" : reason ? "example.refusedHeading" : "example.heading";
  document.title = `${words.say("page.example")} · Podium`;
  setText(byId("heading"), words.say(heading));
  byId("signed").hidden = !needsToken && !token.value;
  const tokenProblem = needsToken && token.value ? words.say("example.badToken") : "";
  setText(byId("problem"), reason ? words.say("example.refusedText", { reason }) : tokenProblem);
  showSnippet("track", trackSnippet(VIEW.videoId));
}

speak(show);
token.addEventListener("input", useToken);
void useToken();
