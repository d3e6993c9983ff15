// Draws a history. A canvas says nothing to a keyboard or a screen reader, so a slider lies over it, with a stop for each point.

import { element, setAttribute } from "../../chart/dom.js";
import uPlot from "../uplot.js";
import { STEP_MILLIS } from "./report.js";

const MAX_BARS = 60;
const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const DAY_MILLIS = STEP_MILLIS.day;

/** @typedef {import("./series.js").Series} Series */

export class Plot {
  #slider = element("input", { type: "range", min: "0", "data-label": "history.slider" });
  #marker = element("div", { class: "marker", hidden: "" }, element("span"));
  /** @type {uPlot | undefined} */
  #canvas;
  /** @type {Series | null} */
  #series = null;
  /** @type {string | undefined} The time of the chosen point, which outlasts a refresh as its index would not. */
  #chosenAt;
  #node;
  #onChoose;

  /**
   * @param {HTMLElement} node
   * @param {(index: number | null) => void} onChoose called with the point that the reader is at
   */
  constructor(node, onChoose) {
    this.#node = node;
    this.#onChoose = onChoose;
    node.append(this.#slider);
    for (const name of ["input", "focus"]) {
      this.#slider.addEventListener(name, () => this.#choose(this.#slider.valueAsNumber));
    }
    this.#slider.addEventListener("blur", () => this.#choose(null));
    node.addEventListener("pointerdown", (event) => this.#point(event));
    node.addEventListener("pointermove", (event) => this.#point(event));
    // A finger leaves as it lifts, and what it chose is still to be read.
    node.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#choose(null));
    new ResizeObserver(() => this.#draw()).observe(node);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw());
  }

  /** @param {Series | null} series */
  show(series) {
    if (series?.window !== this.#series?.window) this.#chosenAt = undefined;
    this.#series = series;
    const last = (series?.points.length ?? 0) - 1;
    this.#slider.hidden = last < 0;
    this.#slider.max = String(last);
    this.#draw();
  }

  #draw() {
    const series = this.#series;
    this.#canvas?.destroy();
    this.#canvas = undefined;
    if (series?.points.length) {
      const { points } = series;
      /** @type {uPlot.AlignedData} */
      const data = [points.map((point) => Date.parse(point.at)), points.map((point) => point.views)];
      const options = optionsFor(series, this.#node);
      this.#canvas = new uPlot({ ...options, hooks: { ready: [() => this.#chooseAgain()] } }, data, this.#node);
      this.#canvas.root.ariaHidden = "true";
      this.#canvas.over.append(this.#marker);
    } else {
      this.#choose(null);
    }
  }

  #chooseAgain() {
    const index = this.#series?.points.findIndex((point) => point.at === this.#chosenAt) ?? -1;
    this.#choose(index < 0 ? null : index);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    if (this.#canvas) this.#choose(this.#canvas.posToIdx(event.clientX - this.#canvas.over.getBoundingClientRect().x));
  }

  /** @param {number | null} index */
  #choose(index) {
    const [series, canvas] = [this.#series, this.#canvas];
    const point = index === null ? undefined : series?.points[index];
    this.#chosenAt = point?.at;
    this.#marker.hidden = !point;
    this.#onChoose(point ? index : null);
    if (!series || !canvas) return;
    const stop = index ?? series.points.length - 1;
    this.#slider.value = String(stop);
    setAttribute(this.#slider, "aria-valuetext", `${series.when(stop)}: ${series.views(stop)}`);
    if (!point) return;
    this.#marker.style.left = `${canvas.valToPos(Date.parse(point.at), "x")}px`;
    this.#marker.style.setProperty("--y", `${canvas.valToPos(point.views ?? 0, "y")}px`);
  }
}

/**
 * @param {Series} series
 * @param {HTMLElement} node gives the size, the font and the colours
 * @returns {uPlot.Options}
 */
function optionsFor(series, node) {
  const { step, zone, points, words } = series;
  const style = getComputedStyle(node);
  const [accent = "", quiet, rule] = ["--podium-accent", "--quiet", "--rule"].map((name) =>
    style.getPropertyValue(name),
  );
  const fontPixels = parseFloat(style.fontSize);
  const axis = { font: `${fontPixels}px ${style.fontFamily}`, stroke: quiet, ticks: { show: false }, gap: 6 };
  const hasBars = points.length <= MAX_BARS;
  const margin = hasBars ? STEP_MILLIS[step] / 2 : 0;
  const most = Math.max(4, ...points.map((point) => point.views ?? 0));
  const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  ruler.font = axis.font;
  /** @param {number} count */
  const short = (count) => words.number(count, { notation: "compact", maximumFractionDigits: 2 });
  const bars = { paths: uPlot.paths.bars?.({ size: [0.72, 56], radius: 0.12 }), fill: accent, width: 0 };
  return {
    width: node.clientWidth,
    height: node.clientHeight,
    padding: [fontPixels, 1.5 * fontPixels, 0, 0],
    ms: 1,
    tzDate: (millis) => uPlot.tzDate(new Date(millis), zone),
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { range: (_, from, to) => [from - margin, to + margin] },
      y: { range: [0, 1.05 * most] },
    },
    axes: [
      {
        ...axis,
        size: 2.4 * fontPixels,
        // No tick falls between two points.
        space: (_, __, ___, ____, width) => Math.max(5.5 * fontPixels, (0.9 * width) / points.length),
        grid: { show: false },
        values: (_, ticks, __, ___, gapMillis) =>
          ticks.map((tick) => words.date(tick, { ...tickFormat(gapMillis), timeZone: zone })),
      },
      {
        ...axis,
        size: (_, labels) => 10 + Math.max(0, ...(labels ?? []).map((label) => ruler.measureText(label).width)),
        space: 3.5 * fontPixels,
        incrs: WHOLE_STEPS,
        grid: { stroke: rule, width: 1 },
        values: (_, ticks) => ticks.map(short),
      },
    ],
    series: [
      {},
      { points: { show: false }, ...(hasBars ? bars : { stroke: accent, width: 1.75, fill: fadeOf(accent) }) },
    ],
  };
}

/**
 * @param {number} gapMillis between ticks
 * @returns {Intl.DateTimeFormatOptions}
 */
function tickFormat(gapMillis) {
  if (gapMillis >= 360 * DAY_MILLIS) return { year: "numeric" };
  if (gapMillis >= 28 * DAY_MILLIS) return { month: "short", year: "numeric" };
  return gapMillis >= DAY_MILLIS ? { month: "short", day: "numeric" } : { hour: "numeric", minute: "2-digit" };
}

/**
 * @param {string} colour #rrggbb
 * @returns {uPlot.Series.Fill}
 */
function fadeOf(colour) {
  return ({ ctx, bbox }) => {
    const fade = ctx.createLinearGradient(0, bbox.top, 0, bbox.top + bbox.height);
    fade.addColorStop(0, `${colour}66`);
    fade.addColorStop(1, `${colour}0d`);
    return fade;
  };
}
