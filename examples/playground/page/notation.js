// Numbers, equations and matrices, written for people.
//
// A whole number is written in full, and so is a short decimal. Any other is rounded, and looks it:
// it keeps its point and its trailing zeros, and follows ≈ rather than =.

import { html } from "./dom.js";

const POWERS = ["", "x", "x²", "x³", "x⁴", "x⁵", "x⁶", "x⁷", "x⁸"];
const ROUNDING_ERROR = 1e-11;
const LARGE = 1e5; // from here on, a rounded number has an exponent

export function withMinus(text) {
  return text.replaceAll("-", "−");
}

/** 0 for a coefficient or a loss that is nothing but rounding error. */
export function tidy(value) {
  return Math.abs(value) < ROUNDING_ERROR ? 0 : value;
}

/** A way to write numbers, which rounds to so many significant digits. */
export function digits(count) {
  return (value) => {
    const size = Math.abs(value);
    if (size < 1e-3 || size >= LARGE) return value.toExponential(count - 1);
    return size >= 10 ** (count - 2) ? value.toFixed(1) : value.toPrecision(count);
  };
}

/** The number in full, if it is short but for the rounding of floats. Otherwise null. */
function inFull(value) {
  if (Number.isSafeInteger(value)) return String(value);
  const [size, short] = [Math.abs(value), Number(value.toPrecision(5))];
  const isShort = size >= 1e-3 && size < LARGE && Math.abs(short - value) < ROUNDING_ERROR * size;
  return isShort ? String(short) : null;
}

export function number(value, round = digits(4)) {
  return withMinus(inFull(value) ?? round(value).replace("+", ""));
}

/** "=" if all these numbers are written in full, and otherwise "≈". */
function relation(values) {
  return values.every((value) => inFull(value) !== null) ? "=" : "≈";
}

// No line breaks at a no-break space, so a name stays with its number.
const TIE = "\u00a0";

/** "loss ≈ 0.3333" for a third. */
export function named(name, value, round) {
  return [name, relation([tidy(value)]), number(tidy(value), round)].join(TIE);
}

/** "y = 1 + 2x" for θ = [1, 2]. Each term is an element, so that it is never split. */
export function equation(theta, round) {
  const terms = theta.map((value, k) => tidy(value) && number(value, round) + POWERS[k]);
  const [first = "0", ...rest] = terms.filter(Boolean);
  const signed = rest.map((term) => (term.startsWith("−") ? `− ${term.slice(1)}` : `+ ${term}`));
  const pieces = [`y ${relation(theta.map(tidy))} ${first}`, ...signed];
  return pieces.flatMap((piece) => [" ", html("span", { class: "term" }, piece)]).slice(1);
}

/** Fill a table with rows of text or elements. `classOf(i, j)` may mark a cell. */
export function fillTable(table, rows, classOf = () => "") {
  const cells = (row, i) => row.map((text, j) => html("td", { class: classOf(i, j) }, text));
  table.replaceChildren(...rows.map((row, i) => html("tr", {}, ...cells(row, i))));
}

/** Show "name = [ … ]" in a figure, to `count` digits, or hide the figure if there are no rows. */
export function showMatrix(figure, name, rows, count = rows?.[0].length > 3 ? 3 : 4) {
  figure.hidden = !rows;
  if (!rows) return;
  const texts = rows.map((row) => row.map((value) => number(value, digits(count))));
  figure.querySelector("figcaption").textContent = `${name} ${relation(rows.flat())}`;
  figure.classList.toggle("large", rows.length > 3);
  fillTable(figure.querySelector("table"), texts);
}
