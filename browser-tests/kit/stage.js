// What every test shares: one Podium and one Chromium.

import { Chromium } from "./browser.js";
import { Podium } from "./podium.js";
import { closeServers } from "./servers.js";

export const podium = new Podium();
export const chromium = new Chromium();

export async function setUp() {
  await Promise.all([
    chromium.start(),
    podium.start(
      "--podium.partitions=2",
      "--podium.counter.epoch=1s",
      "--podium.api.refresh=250ms",
      // The gateway makes the refusals. A busy machine must add none.
      "--podium.ingest.ack-timeout=30s",
      `--podium.page.languages-file=${import.meta.dirname}/languages.json`,
      "--news",
      "--podium.news.allowed-hosts=127.0.0.1",
    ),
  ]);
}

export async function tearDown() {
  await Promise.all([chromium.stop(), podium.stop()]);
  closeServers();
}
