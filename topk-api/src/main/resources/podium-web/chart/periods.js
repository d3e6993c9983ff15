// The calendar behind the names of periods. A date here is a day in no zone, held as its midnight in UTC.

/**
 * @typedef {typeof UNITS[number]} Unit
 * @typedef {{ unit: Unit, first: Date, last: Date }} Period
 */

export const UNITS = /** @type {const} */ (["day", "week", "month", "year"]);

const DAY_MILLIS = 86_400_000;
const RELATIVE = /^(?:today|yesterday|(?:this|last)-(week|month|year))$/;

/** @type {(date: Date, days: number) => Date} */
const plusDays = (date, days) => new Date(date.getTime() + days * DAY_MILLIS);
/** @param {Date} date */
const mondayOf = (date) => plusDays(date, -((date.getUTCDay() + 6) % 7));

/**
 * The name of the period that holds a date: 2027-01-05, 2027-W01, 2027-01 or 2027.
 * @param {Unit} unit
 * @param {Date} date
 */
export function periodAt(unit, date) {
  if (unit !== "week") return date.toISOString().slice(0, { day: 10, month: 7, year: 4 }[unit]);
  // An ISO week belongs to the year of its Thursday.
  const thursday = plusDays(mondayOf(date), 3);
  const year = thursday.getUTCFullYear();
  const week = 1 + Math.floor((thursday.getTime() - Date.UTC(year)) / DAY_MILLIS / 7);
  return `${year}-W${String(week).padStart(2, "0")}`;
}

/**
 * Null unless it names a period by its date. Only the server knows which one "last-week" is.
 * @param {string} name
 * @returns {Period | null}
 */
export function parsePeriod(name) {
  const match = /^(\d{4})(?:-W(\d\d)|-(\d\d)(?:-(\d\d))?)?$/.exec(name);
  if (!match) return null;
  const [year = 0, week, month, day] = match.slice(1).map((digits) => (digits ? Number(digits) : undefined));
  const unit = week ? "week" : day ? "day" : month ? "month" : "year";
  const first = week
    ? plusDays(mondayOf(new Date(Date.UTC(year, 0, 4))), 7 * (week - 1))
    : new Date(Date.UTC(year, (month ?? 1) - 1, day ?? 1));
  const last = week || day ? plusDays(first, week ? 6 : 0) : new Date(Date.UTC(year, month ?? 12, 0));
  // Dates roll over, so 30 February comes back under another name.
  return periodAt(unit, first) === name ? { unit, first, last } : null;
}

/**
 * The unit of any name that the API takes, or null.
 * @param {string} name
 */
export function unitOf(name) {
  const relative = RELATIVE.exec(name);
  return relative ? /** @type {Unit} */ (relative[1] ?? "day") : (parsePeriod(name)?.unit ?? null);
}

/**
 * The names of the periods on either side.
 * @param {Period} period
 */
export function neighboursOf({ unit, first, last }) {
  return { previous: periodAt(unit, plusDays(first, -1)), next: periodAt(unit, plusDays(last, 1)) };
}
