// A chart: labelled axes from Python, and marks placed in the data's units.

import { rem, svg } from "./dom.js";
import { snapped, ticksOf } from "./ticks.js";

const MARGIN = { left: 3.7, right: 0.8, top: 0.5, bottom: 2.8 }; // in rem
const FAR = 1e6; // pixels; a browser draws nothing of a path that goes much farther
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

export class Chart {
  /** `marks(chart)` returns the elements to draw. It is called again when the size changes. */
  constructor(element, marks) {
    this.element = element;
    this.marks = marks;
    new ResizeObserver(() => this.draw()).observe(element);
  }

  /** Draw on these axes, or on the last ones. */
  draw(axes = this.axes) {
    this.axes = axes;
    this.isMeasured = Boolean(axes) && this.#measure();
    if (!this.isMeasured) return;
    const { left, top, width, height } = this;
    const box = { x: left, y: top, width, height };
    // An inner <svg> clips its marks to the plot.
    const inner = { ...box, class: "marks", viewBox: `${left} ${top} ${width} ${height}` };
    this.element.replaceChildren(
      ...this.#across(),
      ...this.#up(),
      svg("rect", { ...box, class: "frame" }),
      svg("svg", inner, ...this.marks(this)),
    );
  }

  /** Replace one group of marks, which is quicker than drawing them all. */
  redraw(selector, marks) {
    this.element.querySelector(selector)?.replaceChildren(...marks);
  }

  toPixels([x, y]) {
    const [across, up] = this.axes;
    const share = (value, { low, high }) => (value - low) / (high - low);
    const pixels = [
      this.left + this.width * share(x, across),
      this.top + this.height * (1 - share(y, up)),
    ];
    return pixels.map((value) => clamp(value, -FAR, FAR));
  }

  /** Where a pointer event happened, in pixels. */
  pixelsOf(event) {
    const corner = this.element.getBoundingClientRect();
    return [event.clientX - corner.left, event.clientY - corner.top];
  }

  contains(event) {
    const [x, y] = this.pixelsOf(event);
    const { left, top, width, height } = this;
    return this.isMeasured && x >= left && x <= left + width && y >= top && y <= top + height;
  }

  /** The point of the grid that is nearest to a pixel, in the data's units. */
  pointAt([x, y]) {
    const shares = [(x - this.left) / this.width, 1 - (y - this.top) / this.height];
    return this.#onGrid(this.axes.map(({ low, high }, i) => low + shares[i] * (high - low)));
  }

  middle() {
    return this.#onGrid(this.axes.map(({ low, high }) => (low + high) / 2));
  }

  /** Where an arrow key takes a point, or null for any other key. Shift takes it farther. */
  nudged(point, event) {
    const direction = ARROWS[event.key];
    if (!direction || !this.axes) return null;
    const steps = event.shiftKey ? 5 : 1;
    return this.#onGrid(this.axes.map(({ step }, i) => point[i] + direction[i] * steps * step));
  }

  line(points, className) {
    return svg("polyline", { class: className, points: this.#list(points) });
  }

  polygon(points, className) {
    return svg("polygon", { class: className, points: this.#list(points) });
  }

  /** A circle, with its radius in rem. */
  dot(point, radius, className) {
    const [cx, cy] = this.toPixels(point);
    return svg("circle", { class: className, cx, cy, r: radius * this.rem });
  }

  /** A path that is written in rem around (0, 0), moved to a point. */
  symbol(point, d, className) {
    const transform = `translate(${this.toPixels(point)}) scale(${this.rem})`;
    return svg("path", { class: className, d, transform, "vector-effect": "non-scaling-stroke" });
  }

  /** Words by a point: above it, unless it is at the top, and always inside the plot. */
  tag(point, words, className) {
    const [x, y] = this.toPixels(point);
    const half = 0.27 * words.length * this.rem;
    const place = {
      x: clamp(x, this.left + half, this.left + this.width - half),
      y: y + (y - this.top > 2.2 * this.rem ? -1.1 : 1.75) * this.rem,
    };
    return svg("text", { ...place, class: className, "text-anchor": "middle" }, words);
  }

  #list(points) {
    return points.map((point) => this.toPixels(point).map((value) => value.toFixed(1))).join(" ");
  }

  /** Inside the axes, and on round numbers: points that look level then are, and sums are easy. */
  #onGrid(point) {
    return this.axes.map(({ low, high, step }, i) =>
      snapped(clamp(point[i], Math.ceil(low / step) * step, Math.floor(high / step) * step), step),
    );
  }

  /** Find the plot's place. False if there is no room, as in a hidden view. */
  #measure() {
    const size = this.element.getBoundingClientRect();
    this.rem = rem();
    this.left = MARGIN.left * this.rem;
    this.top = MARGIN.top * this.rem;
    this.width = size.width - this.left - MARGIN.right * this.rem;
    this.height = size.height - this.top - MARGIN.bottom * this.rem;
    if (this.element.classList.contains("square")) {
      const side = Math.min(this.width, this.height);
      this.left += (this.width - side) / 2;
      this.width = this.height = side;
    }
    return this.width > 0 && this.height > 0;
  }

  *#across() {
    const [axis] = this.axes;
    const bottom = this.top + this.height;
    for (const [value, text] of ticksOf(axis, this.width / (2.3 * this.rem))) {
      const [x] = this.toPixels([value, 0]);
      yield svg("line", { class: "grid", x1: x, x2: x, y1: this.top, y2: bottom });
      yield svg("text", { x, y: bottom + 1.1 * this.rem, "text-anchor": "middle" }, text);
    }
    const place = { x: this.left + this.width / 2, y: bottom + 2.35 * this.rem };
    yield svg("text", { ...place, class: "label", "text-anchor": "middle" }, axis.label);
  }

  *#up() {
    const [, axis] = this.axes;
    for (const [value, text] of ticksOf(axis, this.height / (1.3 * this.rem))) {
      const [, y] = this.toPixels([0, value]);
      yield svg("line", { class: "grid", x1: this.left, x2: this.left + this.width, y1: y, y2: y });
      const place = { x: this.left - 0.35 * this.rem, y: y + 0.3 * this.rem };
      yield svg("text", { ...place, "text-anchor": "end" }, text);
    }
    const turn = axis.label.length > 1 ? -90 : 0;
    const place = [this.left - 2.9 * this.rem, this.top + this.height / 2];
    const transform = `translate(${place}) rotate(${turn})`;
    yield svg("text", { transform, class: "label", "text-anchor": "middle" }, axis.label);
  }
}
