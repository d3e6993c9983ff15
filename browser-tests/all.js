// The tests run in one process, because starting Podium takes longer than any of them.

import { after, before, describe } from "node:test";
import { chartPageTests } from "./chart-page.js";
import { deliveryTests } from "./delivery.js";
import { embeddingTests } from "./embedding.js";
import { historyPageTests } from "./history-page.js";
import { inTime, PATIENCE_MILLIS } from "./kit/patience.js";
import { chromium, firefox, setUp, tearDown } from "./kit/stage.js";
import { newsTests } from "./news.js";
import { packageTests } from "./package.js";
import { pastChartTests } from "./past-charts.js";
import { watchingTests } from "./watching.js";

const IN_TURN = { concurrency: 1 };

describe("The web files", { concurrency: true }, () => {
  before(() => inTime("Setting up", setUp(), 3 * PATIENCE_MILLIS));
  after(() => inTime("Tearing down", tearDown()));
  describe("the news page", IN_TURN, newsTests);
  describe("the npm package", IN_TURN, packageTests);
  describe("the chart page", { concurrency: 3 }, chartPageTests);
  describe("the past", IN_TURN, () => {
    describe("in charts", pastChartTests);
    describe("on a video's or a channel's page", historyPageTests);
  });
  for (const browser of [chromium, firefox]) {
    describe(`in ${browser.name}`, IN_TURN, () => {
      // Tests spend much of their time waiting for a clip or a list. A window of Firefox is costly to open.
      const together = { concurrency: browser === chromium ? 6 : 2 };
      describe("the player script measures", together, () => watchingTests(browser));
      describe("the player script delivers", together, () => deliveryTests(browser));
      describe("the embedded chart", together, () => embeddingTests(browser));
    });
  }
});
