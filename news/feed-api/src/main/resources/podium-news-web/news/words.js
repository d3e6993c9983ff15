// The words are English. Numbers follow the reader's locale.

/**
 * @param {number} value
 * @param {string} noun
 */
export function counted(value, noun) {
  return `${value.toLocaleString()} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} millis */
export function span(millis) {
  const seconds = Math.max(1, Math.round(millis / 1000));
  if (seconds < 120) return counted(seconds, "second");
  if (seconds < 2 * 3600) return counted(Math.floor(seconds / 60), "minute");
  if (seconds < 2 * 86_400) return counted(Math.floor(seconds / 3600), "hour");
  return counted(Math.floor(seconds / 86_400), "day");
}
