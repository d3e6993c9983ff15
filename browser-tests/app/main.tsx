// A site's app. The test writes the manual's recipes beside this file, and starts one of them.

import { StrictMode } from "react";
import type { TrackOptions } from "podium-views";
import type { Phrases } from "podium-views/chart";

const video = () => document.body.appendChild(Object.assign(document.createElement("video"), { preload: "none" }));

const recipes = {
  "hls.js": async () => (await import("./hls-js")).play(video(), "/70.m3u8", "clip"),
  "video.js": async () => (await import("./video-js")).play(video(), "/70.m3u8", "clip"),
  async React(country: string) {
    const [{ createRoot }, { MostViewed, Player }] = await Promise.all([import("react-dom/client"), import("./react")]);
    const root = createRoot(document.body.appendChild(document.createElement("div")));
    return (key: string, src: string, videoId: string) =>
      root.render(
        <StrictMode>
          <Player key={key} src={src} videoId={videoId} />
          <MostViewed country={country} />
        </StrictMode>,
      );
  },
};
Object.assign(window, { recipes });

// @ts-expect-error A view needs a videoId.
export const options: TrackOptions = { sessionId: async () => "token" };
// @ts-expect-error There is no such phrase.
export const phrases: Phrases = { "row.view": "{count} Aufrufe" };
// @ts-expect-error There is no such window.
export const chart = () => <podium-chart server="/" window="2d" />;
export const scroll = () => document.querySelector("podium-chart")?.scrollToVideo();
