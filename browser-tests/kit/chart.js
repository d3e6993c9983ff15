// Reads a chart through `evaluate` alone, which the drivers of both browsers have.

import assert from "node:assert/strict";
import axe from "axe-core";
import { eventually } from "./patience.js";

/**
 * The text of each match in the page's first chart.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
export function textsOn(page, selector) {
  return page.evaluate((given) => {
    const matches = document.querySelector("podium-chart").shadowRoot.querySelectorAll(given);
    return [...matches].filter((node) => node.checkVisibility()).map((node) => node.textContent);
  }, selector);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 * @param {string[]} texts
 */
export function awaitTexts(page, selector, texts) {
  return eventually(async () => assert.deepEqual(await textsOn(page, selector), texts));
}

/**
 * The chart's rows as "title views".
 * @param {import("playwright-core").Page} page
 */
export async function rowsOn(page) {
  const cells = await textsOn(page, "li .title, li .views");
  return cells.flatMap((cell, i) => (i % 2 ? `${cells[i - 1]} ${cell}` : []));
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string[]} rows
 */
export function awaitRows(page, rows) {
  return eventually(async () => assert.deepEqual(await rowsOn(page), rows));
}

/**
 * Whether the whole of the first match in the chart is within the window.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
export function isInSight(page, selector) {
  return page.evaluate((given) => {
    const box = document.querySelector("podium-chart").shadowRoot.querySelector(given).getBoundingClientRect();
    return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;
  }, selector);
}

/** @param {import("playwright-core").Page} page */
export async function assertFits(page) {
  const [overflow, wide] = await page.evaluate(() => [
    document.documentElement.scrollWidth - innerWidth,
    [...document.querySelectorAll("body *")]
      .filter((node) => node.getBoundingClientRect().right > innerWidth)
      .map((node) => `${node.localName}.${node.className}`),
  ]);
  assert(overflow <= 0, `the page scrolls sideways by ${overflow} px, for ${wide}`);
}

/**
 * The page passes axe, and does not scroll sideways.
 * @param {import("playwright-core").Page} page
 */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    const result = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    return result.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
  });
  assert.deepEqual(violations, []);
  await assertFits(page);
}
