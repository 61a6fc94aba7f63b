// Fit: the points, their curve and squared residuals, and the matrices of the normal equation.

import { asker } from "../asking.js";
import { Chart } from "../chart.js";
import { offer, partsOf, svg } from "../dom.js";
import { equation, namedMatrix, number, tidy } from "../notation.js";
import { PointEditor } from "../points.js";

export const functions = [
  "least_squares.py:normal_equation",
  "matrix.py:inverse",
  "least_squares.py:residuals",
  "least_squares.py:loss",
];

const FIRST_PRESET = 1; // the outlier, which has squares to see
const CROWD = 40; // more points than this are drawn small, and their squares faint

export function start(section, { presets, maxDegree, maxPoints }) {
  const parts = partsOf(section);
  const chart = new Chart(parts.chart, () => [
    ...fitMarks(chart, answer),
    svg("g", { class: "points" }, ...pointMarks(chart, editor)),
  ]);
  const editor = new PointEditor(chart, maxPoints, changed);
  const refresh = asker(section, question, show);
  let answer = {};

  function question() {
    const { low, high } = chart.axes[0];
    return {
      ask: "fit",
      points: editor.points,
      degree: parts.degree.valueAsNumber,
      span: [low, high],
    };
  }

  function show(latest) {
    answer = latest;
    if (editor.points.length === maxPoints)
      answer.note ??= `The plot is full, at ${maxPoints} points.`;
    chart.draw();
    showNumbers(parts, answer);
  }

  function changed() {
    const point = editor.points[editor.selected];
    parts.degreeShown.value = parts.degree.value;
    parts.chart.classList.toggle("crowded", editor.points.length > CROWD);
    parts.remove.ariaDisabled = !point;
    parts.selection.textContent = point
      ? `Point ${editor.selected + 1} is at ${point.join(", ")}`
      : "";
    if (!section.hidden) refresh();
    chart.redraw(".points", pointMarks(chart, editor)); // at once, however long Python takes
  }

  function choose(index) {
    const { axes, degree, points } = presets[index];
    answer = {};
    chart.draw(axes);
    parts.degree.value = degree;
    editor.replace(points);
  }

  parts.degree.max = maxDegree;
  parts.degree.oninput = changed;
  parts.remove.onclick = () => editor.remove();
  parts.clear.onclick = () => editor.replace([]);
  offer(
    parts.presets,
    presets.map(({ name }) => name),
    choose,
  )[FIRST_PRESET].click();
  return { refresh };
}

function* fitMarks(chart, { residuals = [], exactCurve, curve }) {
  for (const [x, y, residual] of residuals) {
    const [left, atPoint] = chart.toPixels([x, y]);
    const [, atCurve] = chart.toPixels([x, y + residual]);
    const side = Math.abs(atCurve - atPoint);
    const fits = left + side < chart.left + chart.width;
    const corner = { x: fits ? left : left - side, y: Math.min(atPoint, atCurve) };
    yield svg("rect", { class: "residual-square", ...corner, width: side, height: side });
    yield chart.line(
      [
        [x, y],
        [x, y + residual],
      ],
      "residual",
    );
  }
  if (exactCurve) yield chart.line(exactCurve, "exact");
  if (curve) yield chart.line(curve, "curve");
}

function* pointMarks(chart, { points, selected }) {
  const radius = points.length > CROWD ? 0.28 : 0.42;
  for (const point of points) yield chart.dot(point, radius, "point");
  if (selected !== null) yield chart.dot(points[selected], radius + 0.28, "selected");
}

function showNumbers(parts, { XtX, exactCurve, inverse, theta, loss }) {
  const standIn = exactCurve ? "The dashed fit is the library's." : "";
  parts.equation.textContent = theta ? equation(theta) : standIn;
  parts.loss.textContent = loss === undefined ? "" : `mean squared error ${number(tidy(loss))}`;
  const figures = [
    XtX && namedMatrix("XᵀX", XtX, "gram"),
    inverse && namedMatrix("(XᵀX)⁻¹", inverse, "inverse"),
    theta &&
      namedMatrix(
        "θ",
        theta.map((value) => [tidy(value)]),
        "theta",
      ),
  ];
  parts.matrices.replaceChildren(...figures.filter(Boolean));
}
