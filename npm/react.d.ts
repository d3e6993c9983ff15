import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { PodiumChart } from "./dist/podium-chart.js";

export * from "./dist/podium-chart.js";

interface ChartProps extends HTMLAttributes<PodiumChart> {
  server: string;
  window?: "1h" | "1d" | "7d" | "30d" | "all" | "trending";
  /** Such as "2027-01-05", "2027-W01", "2027-01", "2027", "yesterday" or "last-week". */
  period?: string;
  country?: string;
  region?: string;
  category?: string;
  tag?: string;
  channel?: string;
  "published-within"?: "1d" | "7d" | "30d";
  exclude?: "restricted";
  "video-url"?: string;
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
