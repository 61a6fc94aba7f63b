// Descend: Python sends every step at once, and three charts play them together.

import { asker } from "../asking.js";
import { Chart } from "../chart.js";
import { partsOf } from "../dom.js";
import { digits, named, number, withMinus } from "../notation.js";
import { Player } from "../player.js";
import { plotPoints } from "../plot.js";

export const functions = [
  "descent.py:gradient_descent",
  "descent.py:step_downhill",
  "least_squares.py:gradient",
  "least_squares.py:residuals",
  "least_squares.py:loss",
];

const AHEAD = 6; // how many coming steps the contours show; more would smear a zigzag
const DOTTED = 40; // so many steps get a dot; the later ones are too close together
const CROSS = "M-.45 0H.45M0-.45V.45";

// The first steps are the long ones, so they get time to be seen. The last go by many at once.
const delay = (step) => Math.max(40, 350 * 0.88 ** step);
const stride = (step) => Math.ceil((step + 1) / 20);

export function start(section, { points }) {
  const parts = partsOf(section);
  const player = new Player(parts.player, draw, delay, stride);
  const ask = asker(section, question, show);
  const plot = plotPoints(section, points, {
    marks: (chart) => lineMarks(chart, answer, player.frame),
    refresh,
    forget: () => show({}),
  });
  const valley = new Chart(parts.valley, (c) => valleyMarks(c, answer, player.frame, first()));
  const losses = new Chart(parts.losses, (chart) => trail(chart, answer.lossCurve, player.frame));
  let origin = [0, 0]; // the starting line, in the points' own x
  let answer = {};

  function question() {
    return {
      ask: "descend",
      points: points.list,
      rate: rateOf(parts.rate),
      start: origin,
      standardised: parts.standardised.checked,
    };
  }

  function refresh() {
    parts.rateShown.value = parts.rate.ariaValueText = rateOf(parts.rate);
    ask();
  }

  /** A run is shown at its end, unless it is being played or stepped through. */
  function show(latest) {
    const wasAtEnd = player.isAtEnd;
    answer = latest;
    player.endAt((answer.frames?.length ?? 1) - 1, wasAtEnd);
    parts.landscape.hidden = Boolean(answer.problem && !answer.best);
    parts.results.hidden = parts.landscape.hidden;
    showLimit(parts, answer);
    draw();
  }

  function draw() {
    plot.draw();
    valley.draw(answer.thetaAxes);
    losses.draw(answer.lossAxes);
    showNumbers(parts, answer, player.frame);
  }

  /** The starting θ. The contours are for (x − mean) / spread, or for x itself. */
  function first() {
    const [mean, spread] = answer.units ?? [0, 1];
    return [origin[0] + origin[1] * mean, origin[1] * spread];
  }

  function startFrom([theta0, theta1]) {
    const [mean, spread] = answer.units ?? [0, 1];
    origin = [theta0 - (theta1 / spread) * mean, theta1 / spread];
    valley.draw();
    refresh();
  }

  parts.rate.oninput = parts.standardised.onchange = refresh;
  parts.valley.onclick = (event) => {
    if (valley.contains(event)) startFrom(valley.pointAt(valley.pixelsOf(event)));
  };
  parts.valley.onkeydown = (event) => {
    const moved = valley.nudged(first(), event);
    if (!moved) return;
    event.preventDefault();
    startFrom(moved);
  };
  return { refresh, leave: () => player.pause() };
}

/** The slider holds the rate's logarithm. */
function rateOf(slider) {
  return Number((10 ** slider.value).toPrecision(2));
}

function showLimit({ rate, limit }, { stableRate, limitDigits }) {
  limit.hidden = !stableRate;
  if (!stableRate) return;
  limit.style.setProperty("--share", (Math.log10(stableRate) - rate.min) / (rate.max - rate.min));
  limit.textContent = named("stable limit", stableRate, digits(limitDigits));
}

function showNumbers(parts, { best, frames }, step) {
  const now = frames?.[step];
  parts.verdict.textContent = now ? verdict(step, now) : "";
  const hasOwnTheta = now && parts.standardised.checked;
  parts.theta.textContent = hasOwnTheta ? `θ ≈ (${now.theta.map(fixed).join(", ")}),` : "";
  showLine(parts.descent, now);
  showLine(parts.best, best);
}

function verdict(step, { distance }) {
  const steps = step === 1 ? "1 step" : `${step.toLocaleString("en")} steps`;
  if (distance === 0) return `Descent arrived after ${steps}: the equations agree.`;
  const far = `about ${number(distance, digits(2))} off`;
  if (step === 0) return `At the start, the intercept and slope are ${far}.`;
  return `After ${steps}, the intercept and slope are still ${far}.`;
}

function showLine(element, found) {
  element.hidden = !found;
  if (!found) return;
  const { line, loss } = partsOf(element);
  const [a, b] = found.line;
  line.textContent = `y ≈ ${fixed(a)} ${b < 0 ? "−" : "+"} ${fixed(Math.abs(b))}x`;
  loss.textContent = named("loss", found.loss);
}

/** Both equations always have three decimals, so that they can be compared digit by digit. */
function fixed(value) {
  return withMinus(value.toFixed(3));
}

function* lineMarks(chart, { best, frames }, step) {
  const { low, high } = chart.axes[0];
  const ends = ({ line: [a, b] }) => [low, high].map((x) => [x, a + b * x]);
  if (frames) yield chart.line(ends(frames[step]), "curve descending");
  if (best) yield chart.line(ends(best), "goal");
}

function* valleyMarks(chart, { contours, best, frames }, step, origin) {
  if (!best) return;
  for (const ring of contours) yield chart.polygon(ring, "contour");
  yield chart.dot(origin, 0.5, "start given");
  const path = frames?.slice(0, step + 1 + AHEAD).map(({ theta }) => theta);
  const visited = path?.slice(0, Math.min(step, DOTTED)) ?? [];
  for (const theta of visited) yield chart.dot(theta, 0.17, "visited");
  yield* trail(chart, path, step);
  yield chart.symbol(best.theta, CROSS, "best");
}

/** The way so far, the way ahead, and the place between them. */
function* trail(chart, points, step) {
  if (!points) return;
  yield chart.line(points.slice(step), "ahead");
  yield chart.line(points.slice(0, step + 1), "path");
  yield chart.dot(points[step], 0.34, "now");
}
