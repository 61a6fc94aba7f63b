// Overfit: a curve with its bootstrap behind it, and its two errors at every degree.

import { asker } from "../asking.js";
import { Chart } from "../chart.js";
import { partsOf } from "../dom.js";
import { digits, named } from "../notation.js";
import { plotPoints } from "../plot.js";

export const functions = [
  "validation.py:cross_validate",
  "ridge.py:ridge_regression",
  "inference.py:bootstrap",
  "features.py:powers",
];

const RIDGES = [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const SQUARE = "M-.24-.24H.24V.24H-.24Z";

export function start(section, { points }) {
  const parts = partsOf(section);
  const ridge = () => RIDGES[parts.ridge.value];
  const question = () => ({ ask: "overfit", ...points.question, degree, ridge: ridge() });
  const ask = asker(section, question, show);
  const marks = (chart) => curveMarks(chart, answer);
  const plot = plotPoints(section, points, { marks, refresh, forget });
  const errors = new Chart(parts.errors, (chart) => errorMarks(chart, answer, parts.degree.value));
  let degree = "highest"; // that the points allow, until the slider is moved
  let answer = {};

  function refresh() {
    parts.ridgeShown.value = parts.ridge.ariaValueText = ridge();
    errors.draw();
    ask();
  }

  function forget() {
    degree = "highest";
    show({});
  }

  function show(latest) {
    answer = latest;
    if (degree === "highest" && "degree" in answer) parts.degree.value = answer.degree;
    parts.degreeShown.value = parts.degree.value;
    plot.draw();
    errors.draw(answer.errorAxes);
    showNumbers(parts, answer, points.list.length);
  }

  parts.degree.max = points.maxDegree;
  parts.degree.value = points.maxDegree;
  parts.ridge.max = RIDGES.length - 1;
  parts.ridge.oninput = refresh;
  parts.degree.oninput = () => {
    degree = parts.degreeShown.value = parts.degree.valueAsNumber;
    refresh();
  };
  return { refresh };
}

function* curveMarks(chart, { resampled = [], curve }) {
  for (const other of resampled) yield chart.line(other, "resampled");
  if (curve) yield chart.line(curve, "curve");
}

function* errorMarks(chart, { errorCurves }, degree) {
  if (!errorCurves) return;
  const [seen, unseen] = errorCurves;
  const { low, high } = chart.axes[1];
  const upright = [low, high].map((height) => [degree, height]);
  yield chart.line(upright, "chosen given");
  yield chart.line(seen, "seen");
  yield chart.line(unseen, "unseen");
  for (const point of seen) yield chart.dot(point, 0.22, "seen marker");
  for (const point of unseen) yield chart.symbol(point, SQUARE, "unseen marker");
}

function showNumbers(parts, answer, count) {
  const { error, validated, folds, bestDegree, resamples, resampled } = answer;
  const text = (name, value) => (Number.isFinite(value) ? named(name, value, digits(3)) : "");
  parts.error.textContent = text("error on the points", error);
  parts.validated.textContent = text("cross-validated error", validated);
  const leftOut = folds === count ? "one point" : `one of ${folds} groups of points`;
  const facts = [
    Number.isFinite(bestDegree) &&
      `Cross-validation leaves out ${leftOut} at a time. Its error is least at degree ${bestDegree}.`,
    resampled && "Each faint curve fits a bootstrap resample of the points.",
    resampled?.length < resamples &&
      `Of ${resamples} resamples, ${resampled.length} have enough different x.`,
    parts.ridge.valueAsNumber && "The ridge acts on the powers of x, scaled to run from −1 to 1.",
  ];
  parts.method.textContent = facts.filter(Boolean).join(" ");
}
