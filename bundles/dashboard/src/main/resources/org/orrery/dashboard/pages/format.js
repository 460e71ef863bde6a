// Numbers and names in words.

const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];

/** Puts n2 before n10. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @param {number} count */
export const number = (count) => count.toLocaleString("en");

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * @param {number} how
 * @param {string} noun
 */
export const count = (how, noun) => `${number(how)} ${noun}${how === 1 ? "" : "s"}`;

/** @param {number} time in seconds */
export function seconds(time) {
  if (time < 100) {
    return `${time.toFixed(time < 10 ? 2 : 1)} s`;
  }
  const whole = Math.round(time);
  const [large, small] =
    whole < 3600
      ? [`${Math.floor(whole / 60)} min`, `${whole % 60} s`]
      : [`${Math.floor(whole / 3600)} h`, `${Math.floor(whole / 60) % 60} min`];
  return small.startsWith("0") ? large : `${large} ${small}`;
}

/** @param {Date} date */
export const moment = (date) => d3.timeFormat("%b %d, %H:%M:%S")(date);

/** @param {number} size */
export function bytes(size) {
  const unit = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, size + 0.5)) / 3));
  const scaled = size / 1000 ** unit;
  return `${scaled.toFixed(unit > 0 && scaled < 10 ? 1 : 0)} ${BYTE_UNITS[unit]}`;
}

/**
 * Cuts the middle out of a long name, since tasks' names tend to differ at both ends.
 * @param {string} name
 * @param {number} most characters
 */
export function shortened(name, most) {
  const letters = [...name];
  const half = Math.floor((most - 1) / 2);
  return letters.length <= most
    ? name
    : [...letters.slice(0, half), "…", ...letters.slice(-half)].join("");
}
