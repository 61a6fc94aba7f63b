// Descend: Python sends every step at once, and three charts play them together.

import { asker } from "../asking.js";
import { Chart } from "../chart.js";
import { partsOf } from "../dom.js";
import { equation, number } from "../notation.js";
import { Player } from "../player.js";

export const functions = [
  "descent.py:gradient_descent",
  "descent.py:step_downhill",
  "least_squares.py:gradient",
  "least_squares.py:residuals",
  "least_squares.py:loss",
];

const AHEAD = 6; // how many coming steps the contours show; more would smear a zigzag
const CROSS = "M-.45 0H.45M0-.45V.45";

/** The first steps are the long ones, so they get time to be seen. */
const delay = (step) => Math.max(25, 350 * 0.88 ** step);

export function start(section, landscapes) {
  const parts = partsOf(section);
  const player = new Player(parts.player, draw, delay);
  const valley = new Chart(parts.valley, (chart) =>
    valleyMarks(chart, { ...landscape, ...answer }, player.frame, origin),
  );
  const line = new Chart(parts.line, (chart) =>
    lineMarks(chart, { ...landscape, ...answer }, player.frame),
  );
  const losses = new Chart(parts.losses, (chart) => trail(chart, answer.lossCurve, player.frame));
  const ask = asker(section, question, show);
  let origin = [-1, 3.5];
  let landscape;
  let answer = {};

  function question() {
    return {
      ask: "descend",
      rate: rateOf(parts.rate),
      start: origin,
      standardised: parts.standardised.checked,
    };
  }

  function show(latest) {
    answer = latest;
    player.endAt(answer.frames ? answer.frames.length - 1 : 0);
    draw();
  }

  function draw() {
    valley.draw(landscape.thetaAxes);
    line.draw(landscape.lineAxes);
    losses.draw(answer.lossAxes);
    const frame = answer.frames?.[player.frame];
    parts.equation.textContent = frame ? equation(frame.theta) : "";
    parts.loss.textContent = frame ? `step ${player.frame} · loss ${number(frame.loss)}` : "";
  }

  function refresh() {
    landscape = parts.standardised.checked ? landscapes.standardised : landscapes.plain;
    showRate(parts, landscape.stableRate);
    draw();
    ask();
  }

  function startFrom(point) {
    origin = point;
    player.frame = 0;
    refresh();
  }

  parts.rate.oninput = parts.standardised.onchange = refresh;
  parts.valley.onclick = (event) => {
    if (valley.contains(event)) startFrom(valley.pointAt(event));
  };
  parts.valley.onkeydown = (event) => {
    const moved = valley.nudged(origin, event);
    if (!moved) return;
    event.preventDefault();
    startFrom(moved);
  };
  return { refresh, leave: () => player.pause() };
}

/** The slider holds the rate's logarithm. */
function rateOf(slider) {
  return Number((10 ** slider.value).toPrecision(3));
}

function showRate({ rate, rateShown, limit }, stableRate) {
  rateShown.value = rate.ariaValueText = rateOf(rate);
  limit.style.setProperty("--share", (Math.log10(stableRate) - rate.min) / (rate.max - rate.min));
  limit.textContent = `stable below ${number(stableRate)}`;
}

function* valleyMarks(chart, { contours, best, frames }, step, origin) {
  for (const ring of contours) yield chart.polygon(ring, "contour");
  yield chart.dot(origin, 0.5, "start");
  const path = frames?.map(({ theta }) => theta);
  for (const theta of path?.slice(0, step) ?? []) yield chart.dot(theta, 0.17, "visited");
  yield* trail(chart, path?.slice(0, step + 1 + AHEAD), step);
  yield chart.symbol(best, CROSS, "best");
}

function* lineMarks(chart, { points, frames }, step) {
  if (frames) yield chart.line(frames[step].line, "curve");
  for (const point of points) yield chart.dot(point, 0.3, "point");
}

/** The way so far, the way ahead, and the place between them. */
function* trail(chart, points, step) {
  if (!points) return;
  yield chart.line(points.slice(step), "ahead");
  yield chart.line(points.slice(0, step + 1), "path");
  yield chart.dot(points[step], 0.34, "now");
}
