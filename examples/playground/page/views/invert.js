// Invert: a typed matrix, and Gauss-Jordan one row operation at a time.

import { asker } from "../asking.js";
import { clamp } from "../chart.js";
import { html, offer, partsOf } from "../dom.js";
import { fillTable, withMinus } from "../notation.js";

export const functions = [
  "gauss_jordan.py:clear",
  "gauss_jordan.py:eliminate",
  "gauss_jordan.py:largest",
];

const PRESETS = {
  "3 × 3": "2 1 1\n4 3 3\n2 3 4",
  "A swap": "0 2\n3 1",
  Fractions: "1   1/2 1/3\n1/2 1/3 1/4\n1/3 1/4 1/5",
  Singular: "1 2 3\n4 5 6\n7 8 9",
};

export function start(section) {
  const parts = partsOf(section);
  const refresh = asker(section, () => ({ ask: "invert", matrix: parts.matrix.value }), show);
  let frames = [];
  let step = 0;

  function show(answer) {
    frames = answer.frames ?? [];
    parts.board.hidden = frames.length === 0;
    makeRoom(parts.rows, frames);
    goTo(step);
  }

  function goTo(wanted) {
    if (frames.length === 0) return;
    const last = frames.length - 1;
    step = clamp(wanted, 0, last);
    parts.step.max = last;
    parts.step.value = step;
    parts.stepShown.value = `${step} of ${last}`;
    parts.back.ariaDisabled = step === 0;
    parts.next.ariaDisabled = step === last;
    parts.words.textContent = withMinus(frames[step].words);
    showBoard(parts.rows, frames[step]);
  }

  function restart() {
    step = 0;
    buttons.forEach((button, i) => (button.ariaPressed = parts.matrix.value === texts[i]));
    if (!section.hidden) refresh();
  }

  function choose(index) {
    parts.matrix.value = texts[index];
    restart();
  }

  const texts = Object.values(PRESETS);
  const buttons = offer(parts.presets, Object.keys(PRESETS), choose);
  parts.matrix.oninput = restart;
  parts.back.onclick = () => goTo(step - 1);
  parts.next.onclick = () => goTo(step + 1);
  parts.step.oninput = () => goTo(parts.step.valueAsNumber);
  choose(0);
  return { refresh };
}

/** Tell the styles how many characters the longest number has, so that no step moves a column. */
function makeRoom(table, frames) {
  const numbers = frames.flatMap(({ rows }) => rows.flat().flatMap((entry) => entry.split("/")));
  table.style.setProperty("--characters", Math.max(3, ...numbers.map(({ length }) => length)));
  table.style.setProperty("--columns", 2 * (frames[0]?.rows.length ?? 1));
}

function showBoard(table, { rows, pivot = [], changed = [], marked = [], inverted }) {
  function classOf(i, j) {
    const isHere = ([row, column]) => row === i && column === j;
    const marks = {
      divider: j === rows.length,
      pivot: isHere(pivot),
      changed: changed.includes(i),
      marked: marked.some(isHere),
      inverse: inverted && j >= rows.length,
    };
    const names = Object.keys(marks).filter((name) => marks[name]);
    return names.join(" ");
  }

  const entries = rows.map((row) => row.map(stacked));
  fillTable(table, entries, classOf);
}

/** A fraction as on paper, which is half as wide as on one line. */
function stacked(entry) {
  const [above, below] = withMinus(entry).split("/");
  if (!below) return above;
  const bar = html("span", { class: "spoken" }, "/");
  return html("span", { class: "fraction" }, above, bar, html("span", { class: "below" }, below));
}
