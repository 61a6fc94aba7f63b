// Adding, moving and removing a chart's points, by mouse, touch or keyboard.

// In pixels: how far from a point still takes hold of it, and how far a hand slips in a click.
const MOUSE = { reach: 12, slip: 4 };
const FINGER = { reach: 24, slip: 8 };

export function makeEditable(chart, points) {
  let grip = null; // while a point is held: where it and the pointer were at first
  let tookHold = false; // did the latest press land on a point?
  let justAdded = false;

  /** The index of the nearest point within the pointer's reach, or null. */
  function under(event) {
    const pointer = chart.pixelsOf(event);
    const distances = points.list.map((point) => distance(chart.toPixels(point), pointer));
    const nearest = Math.min(...distances);
    return nearest <= handOf(event).reach ? distances.indexOf(nearest) : null;
  }

  function press(event) {
    const index = under(event);
    tookHold = event.button === 0 && index !== null;
    if (!tookHold) return;
    const point = chart.toPixels(points.list[index]);
    grip = { point, pointer: chart.pixelsOf(event), dragging: false };
    chart.element.setPointerCapture(event.pointerId);
    points.select(index);
  }

  function follow(event) {
    chart.element.classList.toggle("over-a-point", under(event) !== null);
    if (!grip) return;
    const pointer = chart.pixelsOf(event);
    grip.dragging ||= distance(pointer, grip.pointer) > handOf(event).slip;
    if (!grip.dragging) return;
    points.move(chart.pointAt(grip.point.map((value, i) => value + pointer[i] - grip.pointer[i])));
  }

  function click(event) {
    if (event.detail > 1) return; // the second half of a double click
    justAdded = !tookHold && chart.contains(event);
    if (justAdded) points.add(chart.pointAt(chart.pixelsOf(event)));
  }

  function key(event) {
    const { list, selected } = points;
    const moved = list.length && chart.nudged(list[selected ?? 0], event);
    if (event.key === "Enter") {
      points.add(chart.middle());
    } else if (event.key === "Delete" || event.key === "Backspace") {
      points.remove();
    } else if (event.key === " " && list.length) {
      const next = selected === null ? 0 : selected + (event.shiftKey ? -1 : 1);
      points.select((next + list.length) % list.length);
    } else if (moved) {
      points.select(selected ?? 0);
      points.move(moved);
    } else {
      return;
    }
    event.preventDefault();
  }

  const on = (type, listener) => chart.element.addEventListener(type, listener, { passive: false });
  on("pointerdown", press);
  on("pointermove", follow);
  for (const end of ["pointerup", "pointercancel"]) on(end, () => (grip = null));
  on("click", click);
  on("dblclick", () => tookHold && !justAdded && points.remove());
  on("keydown", key);
  // A finger on a point drags it. Anywhere else, it scrolls the page.
  on("touchmove", (event) => grip && event.preventDefault());
}

function handOf(event) {
  return event.pointerType === "touch" ? FINGER : MOUSE;
}

function distance([x0, y0], [x1, y1]) {
  return Math.hypot(x1 - x0, y1 - y0);
}
