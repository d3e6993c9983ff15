// Fills dist/ with the very files that Podium serves, and with the types that their JSDoc gives.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, rmSync } from "node:fs";

const WEB = "../topk-api/src/main/resources/podium-web";
const SHARED_WEB = "../platform/src/main/resources/podium-shared-web";

// JSDoc cannot add to a global interface.
const GLOBAL_TYPES = `declare global {
    interface HTMLElementTagNameMap {
        "podium-chart": PodiumChart;
    }
    interface GlobalEventHandlersEventMap {
        "podium-open": CustomEvent<{ videoId: string | null }>;
        "podium-list": Event;
    }
}
`;

rmSync("dist", { recursive: true, force: true });
for (const name of ["podium.js", "podium-chart.js", "chart"]) {
  cpSync(`${WEB}/${name}`, `dist/${name}`, { recursive: true });
}
cpSync(`${SHARED_WEB}/chart`, "dist/chart", { recursive: true });
cpSync("../LICENSE", "dist/LICENSE");
execFileSync(process.execPath, ["../node_modules/typescript/bin/tsc"], { stdio: ["ignore", 2, 2] });
appendFileSync("dist/podium-chart.d.ts", GLOBAL_TYPES);
