// Fit: the points, their curve and squared residuals, and the matrices of the normal equation.

import { asker } from "../asking.js";
import { partsOf, svg } from "../dom.js";
import { digits, equation, named, showMatrix, tidy } from "../notation.js";
import { plotPoints } from "../plot.js";

export const functions = [
  "least_squares.py:normal_equation",
  "matrix.py:inverse",
  "least_squares.py:residuals",
  "least_squares.py:loss",
];

export function start(section, { points }) {
  const parts = partsOf(section);
  const ask = asker(
    section,
    () => ({ ask: "fit", ...points.question, degree: points.degree }),
    show,
  );
  const chart = plotPoints(section, points, { marks, refresh, forget: () => show({}) });
  let answer = {};

  function refresh() {
    parts.degree.value = parts.degreeShown.value = points.degree;
    ask();
  }

  function show(latest) {
    answer = latest;
    chart.draw();
    showNumbers(parts, answer);
  }

  function* marks(chart) {
    const { residuals = [], exactCurve, curve } = answer;
    for (const residual of residuals) yield* residualMarks(chart, residual);
    if (exactCurve) yield chart.line(exactCurve, "exact");
    if (curve) yield chart.line(curve, "curve");
  }

  parts.degree.max = points.maxDegree;
  parts.degree.oninput = () => points.setDegree(parts.degree.valueAsNumber);
  return { refresh };
}

function* residualMarks(chart, [x, y, residual]) {
  const ends = [y, y + residual].map((height) => [x, height]);
  const [[left, atPoint], [, atCurve]] = ends.map((end) => chart.toPixels(end));
  const side = Math.abs(atCurve - atPoint);
  const fits = left + side < chart.left + chart.width;
  const corner = { x: fits ? left : left - side, y: Math.min(atPoint, atCurve) };
  yield svg("rect", { class: "residual-square", ...corner, width: side, height: side });
  yield chart.line(ends, "residual");
}

function showNumbers(parts, { XtX, exactCurve, inverse, theta, thetaDigits, loss }) {
  const standIn = exactCurve ? ["The dashed fit is the library's."] : [];
  parts.equation.replaceChildren(...(theta ? equation(theta, digits(thetaDigits)) : standIn));
  parts.loss.textContent = loss === undefined ? "" : named("mean squared error", loss);
  const column = theta?.map((value) => [tidy(value)]);
  showMatrix(parts.gram, "XᵀX", XtX);
  showMatrix(parts.inverse, "(XᵀX)⁻¹", inverse);
  showMatrix(parts.theta, "θ", column, thetaDigits);
}
