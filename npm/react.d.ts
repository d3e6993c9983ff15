import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { PodiumChart } from "./dist/podium-chart.js";

export * from "./dist/podium-chart.js";

interface ChartProps extends HTMLAttributes<PodiumChart> {
  server: string;
  window?: "1h" | "1d" | "30d" | "all";
  country?: string;
  region?: string;
  category?: string;
  tag?: string;
  channel?: string;
  "published-within"?: "1d" | "7d" | "30d";
  exclude?: "restricted";
  "channel-url"?: string;
  k?: number | string;
  refresh?: number | string;
  paused?: boolean;
  video?: string;
  heading?: string;
  "onpodium-open"?: (event: HTMLElementEventMap["podium-open"]) => void;
  "onpodium-list"?: (event: Event) => void;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "podium-chart": DetailedHTMLProps<ChartProps, PodiumChart>;
    }
  }
}
