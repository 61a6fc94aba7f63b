// Numbers, equations and matrices, written for people.

import { html } from "./dom.js";

const POWERS = ["", "x", "x²", "x³", "x⁴", "x⁵", "x⁶", "x⁷", "x⁸"];
const ROUNDING_ERROR = 1e-11;

export function withMinus(text) {
  return text.replaceAll("-", "−");
}

/** A number to so many significant digits. */
export function number(value, digits = 4) {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-3 && size < 1e5);
  const rounded = Number(value.toPrecision(digits));
  return withMinus(plain ? String(rounded) : rounded.toExponential().replace("+", ""));
}

/** 0 for a coefficient or a loss that is nothing but rounding error. */
export function tidy(value) {
  return Math.abs(value) < ROUNDING_ERROR ? 0 : value;
}

/** "y = 1 + 2x" for θ = [1, 2]. */
export function equation(theta) {
  const terms = theta.map((value, k) => (tidy(value) ? number(value) + POWERS[k] : ""));
  return `y = ${terms.filter(Boolean).join(" + ").replaceAll("+ −", "− ") || 0}`;
}

/** Rows of text in brackets. `classOf(i, j)` may mark a cell. */
export function matrix(rows, classOf = () => "") {
  const cells = (row, i) => row.map((text, j) => html("td", { class: classOf(i, j) }, text));
  const size = rows.length > 3 ? "large" : "";
  return html(
    "table",
    { class: `matrix ${size}` },
    ...rows.map((row, i) => html("tr", {}, ...cells(row, i))),
  );
}

/** "name = [ … ]" for rows of numbers. */
export function namedMatrix(name, rows, className) {
  const texts = rows.map((row) => row.map((value) => number(value, row.length > 3 ? 3 : 4)));
  return html("figure", { class: className }, html("figcaption", {}, `${name} =`), matrix(texts));
}
