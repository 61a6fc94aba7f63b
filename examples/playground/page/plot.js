// A view's plot of the shared points, with the presets and buttons that go with it.

import { Chart } from "./chart.js";
import { offer, partsOf, svg } from "./dom.js";
import { makeEditable } from "./editing.js";
import { withMinus } from "./notation.js";
import { isSamePlace } from "./points.js";

const CROWD = 40; // more points than this are drawn small

/**
 * The chart. `marks(chart)` gives what to draw behind the points. `refresh()` is called when they
 * change, and `forget()` before it if the axes do too, since the old marks then mean nothing.
 */
export function plotPoints(section, points, { marks, refresh, forget }) {
  const parts = partsOf(section);
  const chart = new Chart(parts.chart, () => [
    ...marks(chart),
    svg("g", { class: "given" }, ...pointMarks(chart, points)),
  ]);
  const names = points.presets.map(({ name }) => name);
  const buttons = offer(parts.presets, names, (i) => points.choose(points.presets[i]));

  function show() {
    const { list, selected, preset, presets } = points;
    const isUntouched = `${list}` === `${preset.points}`;
    buttons.forEach((button, i) => (button.ariaPressed = isUntouched && presets[i] === preset));
    parts.remove.ariaDisabled = selected === null;
    parts.undo.ariaDisabled = points.earlier.length === 0;
    parts.chart.classList.toggle("crowded", list.length > CROWD);
    parts.selection.textContent =
      selected === null ? "" : `Point ${selected + 1} is at ${coordinates(list, selected)}`;
    parts.repeats.hidden = list.every((point) => countAt(list, point) === 1);
    parts.full.hidden = !points.isFull;
    if (chart.axes === preset.axes) {
      chart.redraw(".given", pointMarks(chart, points)); // at once, however long Python takes
    } else {
      if (chart.axes) forget();
      chart.draw(preset.axes);
    }
  }

  points.listen((moved) => {
    show();
    if (moved && !section.hidden) refresh();
  });
  makeEditable(chart, points);
  parts.remove.onclick = () => points.remove();
  parts.clear.onclick = () => points.clear();
  parts.undo.onclick = () => points.undo();
  parts.keys.id = `${section.dataset.view}-keys`;
  parts.chart.setAttribute("aria-describedby", parts.keys.id);
  show();
  return chart;
}

function* pointMarks(chart, { list, selected }) {
  if (!chart.isMeasured) return;
  const radius = list.length > CROWD ? 0.28 : 0.42;
  for (const point of list) {
    yield chart.dot(point, radius, countAt(list, point) > 1 ? "point repeated" : "point");
  }
  if (selected === null) return;
  yield chart.dot(list[selected], radius + 0.28, "selected");
  yield chart.tag(list[selected], coordinates(list, selected), "coordinates");
}

function countAt(list, place) {
  return list.filter((point) => isSamePlace(point, place)).length;
}

function coordinates(list, index) {
  const count = countAt(list, list[index]);
  return withMinus(`(${list[index].join(", ")})`) + (count > 1 ? `, ${count} times` : "");
}
