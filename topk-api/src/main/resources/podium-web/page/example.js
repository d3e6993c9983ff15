import { track } from "../podium.js";
import { showSnippet, trackSnippet } from "./snippets.js";

const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));

track(video, { videoId: "podium-example", country: "AQ" });

showSnippet("track", trackSnippet("podium-example"));
