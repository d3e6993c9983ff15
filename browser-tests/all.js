// The tests run in one process, because starting Podium takes longer than any of them.

import { after, before, describe } from "node:test";
import { chartPageTests } from "./chart-page.js";
import { deliveryTests } from "./delivery.js";
import { embeddingTests } from "./embedding.js";
import { chromium, setUp, tearDown } from "./kit/stage.js";
import { newsTests } from "./news.js";
import { watchingTests } from "./watching.js";

// They spend most of their time waiting for a clip or a list.
const TOGETHER = { concurrency: 4 };

describe("In Chromium", { concurrency: 3 }, () => {
  before(setUp);
  after(tearDown);
  describe("the news page", { concurrency: 1 }, newsTests);
  describe("the player script measures", TOGETHER, watchingTests);
  describe("the player script delivers", TOGETHER, deliveryTests);
  describe("the chart page", TOGETHER, chartPageTests);
  describe("the embedded chart", TOGETHER, () => embeddingTests(chromium));
});
