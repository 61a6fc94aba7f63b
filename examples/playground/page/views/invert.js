// Invert: a typed matrix, and Gauss-Jordan one row operation at a time.

import { asker } from "../asking.js";
import { clamp } from "../chart.js";
import { offer, partsOf } from "../dom.js";
import { matrix, withMinus } from "../notation.js";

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
    parts.rows.replaceChildren(board(frames[step]));
  }

  function restart() {
    step = 0;
    if (!section.hidden) refresh();
  }

  const buttons = offer(parts.presets, Object.keys(PRESETS), (index) => {
    parts.matrix.value = Object.values(PRESETS)[index];
    restart();
  });
  parts.matrix.oninput = () => {
    for (const button of buttons) button.ariaPressed = false;
    restart();
  };
  parts.back.onclick = () => goTo(step - 1);
  parts.next.onclick = () => goTo(step + 1);
  parts.step.oninput = () => goTo(parts.step.valueAsNumber);
  buttons[0].click();
  return { refresh };
}

function board({ rows, pivot = [], changed = [], zeros = [], inverted }) {
  return matrix(
    rows.map((row) => row.map(withMinus)),
    (i, j) => {
      const isHere = ([row, column]) => row === i && column === j;
      const marks = {
        divider: j === rows.length,
        pivot: isHere(pivot),
        changed: changed.includes(i),
        zero: zeros.some(isHere),
        inverse: inverted && j >= rows.length,
      };
      return Object.keys(marks)
        .filter((name) => marks[name])
        .join(" ");
    },
  );
}
