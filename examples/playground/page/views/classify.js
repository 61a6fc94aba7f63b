// Classify: the iris flowers, and the regions that softmax gives their species as it trains.

import { asker } from "../asking.js";
import { Chart } from "../chart.js";
import { html, partsOf, svg } from "../dom.js";
import { named, showMatrix, tidy } from "../notation.js";
import { Player } from "../player.js";

export const functions = [
  "classification.py:softmax_regression",
  "classification.py:softmax",
  "classification.py:probabilities",
  "classification.py:cross_entropy_gradient",
];

// A circle, a triangle and a square, so that the species differ in more than colour.
const SHAPES = [
  "M-.33 0a.33 .33 0 1 0 .66 0a.33 .33 0 1 0-.66 0Z",
  "M0-.42L.4 .3H-.4Z",
  "M-.29-.29H.29V.29H-.29Z",
];
const DELAY = 320; // milliseconds on each stage

export function start(section, setup) {
  const { columns, labels, species, stages } = setup.classify;
  const parts = partsOf(section);
  const chart = new Chart(parts.chart, () => [...regionMarks(chart, answer), ...flowerMarks()]);
  const ask = asker(section, question, show);
  const player = new Player(parts.player, refresh, () => DELAY);
  let answer = {};

  function question() {
    return {
      ask: "classify",
      across: parts.across.value,
      up: parts.up.value,
      steps: stages[player.frame],
    };
  }

  function show(latest) {
    answer = latest;
    if (answer.problem) player.pause();
    chart.draw();
    showNumbers(parts, answer);
  }

  function refresh() {
    chart.draw([columns[parts.across.value].axis, columns[parts.up.value].axis]);
    return ask();
  }

  function flowerMarks() {
    const [x, y] = [columns[parts.across.value].values, columns[parts.up.value].values];
    return labels.map((k, i) => {
      const verdict = answer.right?.[i] ? "right" : "wrong";
      return chart.symbol([x[i], y[i]], SHAPES[k], `flower class-${k} ${verdict}`);
    });
  }

  for (const [select, first] of [
    [parts.across, "petal_length"],
    [parts.up, "petal_width"],
  ]) {
    select.append(
      ...Object.keys(columns).map((value) => html("option", { value }, value.replace("_", " "))),
    );
    select.value = first;
    select.onchange = () => {
      answer = {}; // its regions belong to the old axes
      refresh();
    };
  }
  parts.legend.append(...species.map(key));
  player.endAt(stages.length - 1);
  return { refresh, leave: () => player.pause() };
}

function key(name, k) {
  const shape = svg("path", { class: `class-${k}`, d: SHAPES[k], fill: "currentColor" });
  return html("span", {}, svg("svg", { viewBox: "-.5 -.5 1 1" }, shape), name);
}

function* regionMarks(chart, { regions = [] }) {
  for (const [k, polygons] of regions.entries()) {
    yield* polygons.map((polygon, i) =>
      chart.polygon(polygon, `region class-${k} ${i ? "" : "outermost"}`),
    );
  }
}

function showNumbers(parts, { steps, Theta, right, loss }) {
  const facts = [
    Theta && `step ${steps}`,
    right && `${right.filter(Boolean).length} of ${right.length} right`,
    loss !== undefined && named("loss", loss),
  ];
  parts.loss.textContent = facts.filter(Boolean).join(" · ");
  const rows = Theta?.map((row) => row.map(tidy));
  showMatrix(parts.weights, "Θ", rows);
  parts.caption.hidden = !Theta;
}
