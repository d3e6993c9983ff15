/** @type {Record<import("./report.js").Step, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  minute: { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  hour: { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
  day: { weekday: "short", year: "numeric", month: "short", day: "numeric" },
};

/** A history, and the words for each of its points. */
export class Series {
  /**
   * @param {import("./report.js").Report} report
   * @param {import("../../chart/words.js").Words} words
   */
  constructor({ window, history: { step, zone, points } }, words) {
    this.window = window;
    this.step = step;
    this.points = points;
    this.words = words;
    /** Days are Podium's, and hours are on the reader's own clock. */
    this.zone = step === "day" ? zone : new Intl.DateTimeFormat().resolvedOptions().timeZone;
    const most = Math.max(0, ...points.map((point) => point.views ?? 0));
    /** The index of the highest point, or null if there are no views. */
    this.peak = most ? points.findIndex((point) => point.views === most) : null;
  }

  /** @param {number} index */
  when(index) {
    const at = Date.parse(this.points[index]?.at ?? "");
    const time = this.words.date(at, { ...FORMATS[this.step], timeZone: this.zone });
    return index === this.points.length - 1 ? this.words.say("history.soFar", { time }) : time;
  }

  /** @param {number} index */
  views(index) {
    const count = this.points[index]?.views ?? null;
    return count === null ? this.words.say("history.unknown") : this.words.say("row.views", { count });
  }
}
