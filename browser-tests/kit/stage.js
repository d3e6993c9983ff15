// What every test shares: one Podium, and one of each browser.

import { Chromium, Firefox } from "./browser.js";
import { IdentityProvider } from "./identity-provider.js";
import { Podium } from "./podium.js";
import { closeServers, reserveOrigins } from "./servers.js";
import { StrictIngest } from "./strict-ingest.js";

// The gateway makes the refusals. A busy machine must add none.
const COMMON_FLAGS = ["--podium.partitions=2", "--podium.ingest.ack-timeout=30s"];
// Its days begin on the day before in UTC.
export const ZONE = "Asia/Ho_Chi_Minh";
const ALLOWED_ORIGINS = 12;

export const podium = new Podium();
export const strictIngest = new StrictIngest();
export const chromium = new Chromium();
export const firefox = new Firefox();

export async function setUp() {
  const provider = new IdentityProvider();
  const signInFlags = await provider.start();
  const starts = [
    chromium.start(),
    firefox.start(),
    podium.start(
      ...COMMON_FLAGS,
      "--podium.counter.epoch=1s",
      "--podium.api.refresh=500ms",
      `--podium.page.languages-file=${import.meta.dirname}/languages.json`,
      "--podium.ingest.max-age=3650d",
      `--podium.charts.zone=${ZONE}`,
      "--news",
      "--podium.news.allowed-hosts=127.0.0.1",
      ...signInFlags,
    ),
  ];
  // If one fails, what is still starting could not be stopped, and would keep this process alive.
  await Promise.allSettled(starts);
  await Promise.all(starts);
  provider.register(podium.url);
  strictIngest.start(podium.folder, await reserveOrigins(ALLOWED_ORIGINS), ...COMMON_FLAGS);
}

export async function tearDown() {
  await Promise.all([chromium.stop(), firefox.stop(), strictIngest.stop(), podium.stop()]);
  closeServers();
}
