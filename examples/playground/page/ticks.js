// An axis's ticks, which go on round numbers: as many as there is room for.

import { withMinus } from "./notation.js";

/** Each tick's value and text. On a log axis, the values are base-ten logarithms. */
export function ticksOf({ low, high, log }, room) {
  if (log && high - low < Math.min(2.5, room / 3)) return withinPowers(low, high);
  const step = Math.max(roundStep((high - low) / Math.min(room, 8)), log ? 1 : 0);
  const values = multiples(step, low, high);
  return values.map((value) => [value, log ? powerText(1, value) : withMinus(String(value))]);
}

/** The nearest multiple of a step, without the tail that floats give 3 × 0.1. */
export function snapped(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(12));
}

/** The least of 1, 2 and 5 times a power of ten that is this long. */
function roundStep(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return [1, 2, 5, 10].map((digit) => digit * power).find((step) => step >= length);
}

function multiples(step, low, high) {
  const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
  return Array.from({ length: last - first + 1 }, (_, i) => snapped((first + i) * step, step));
}

/** 1, 2, 5, 10, 20 and so on, for a log axis that spans few powers of ten. */
function withinPowers(low, high) {
  return multiples(1, low - 1, high)
    .flatMap((power) => [1, 2, 5].map((d) => [power + Math.log10(d), powerText(d, power)]))
    .filter(([value]) => low <= value && value <= high);
}

function powerText(digit, power) {
  const text = `${digit}e${power}`;
  return withMinus(Math.abs(power) < 4 ? String(Number(text)) : text);
}
