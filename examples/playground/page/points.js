// Adding, moving and removing a chart's points, by mouse, touch or keyboard.

const REACH = { mouse: 12, touch: 24 }; // how many pixels from a point still take hold of it

export class PointEditor {
  points = [];
  selected = null; // an index into points
  #dragging = false;
  #tookHold = false; // did the latest press land on a point?
  #justAdded = false;

  constructor(chart, maxPoints, changed) {
    Object.assign(this, { chart, maxPoints, changed });
    const on = (type, listener) =>
      chart.element.addEventListener(type, listener, { passive: false });
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.#follow(event));
    on("lostpointercapture", () => (this.#dragging = false));
    on("click", (event) => this.#click(event));
    on("dblclick", () => this.#tookHold && !this.#justAdded && this.remove());
    on("keydown", (event) => this.#key(event));
    // A finger on a point drags it. Anywhere else, it scrolls the page.
    on("touchmove", (event) => this.#dragging && event.preventDefault());
  }

  replace(points) {
    this.points = [...points];
    this.#select(null);
  }

  remove() {
    if (this.selected === null) return;
    this.points.splice(this.selected, 1);
    this.#select(null);
  }

  #select(index) {
    this.selected = index;
    this.changed();
  }

  #add(point) {
    if (this.points.length < this.maxPoints) this.#select(this.points.push(point) - 1);
  }

  #move(point) {
    if (this.selected === null) return;
    this.points[this.selected] = point;
    this.changed();
  }

  /** The index of the nearest point within the pointer's reach, or null. */
  #under(event) {
    const [x, y] = this.chart.pixelsOf(event);
    const pixels = this.points.map((point) => this.chart.toPixels(point));
    const distances = pixels.map(([px, py]) => Math.hypot(px - x, py - y));
    const nearest = Math.min(...distances);
    const reach = REACH[event.pointerType] ?? REACH.mouse;
    return nearest <= reach ? distances.indexOf(nearest) : null;
  }

  #press(event) {
    const index = this.#under(event);
    this.#tookHold = this.#dragging = event.button === 0 && index !== null;
    if (!this.#tookHold) return;
    this.chart.element.setPointerCapture(event.pointerId);
    this.#select(index);
  }

  #follow(event) {
    if (this.#dragging) this.#move(this.chart.pointAt(event));
    else this.chart.element.classList.toggle("over-a-point", this.#under(event) !== null);
  }

  #click(event) {
    if (event.detail > 1 && this.#tookHold) return; // the second half of a double click
    this.#justAdded = !this.#tookHold && this.chart.contains(event);
    if (this.#justAdded) this.#add(this.chart.pointAt(event));
  }

  #key(event) {
    const count = this.points.length;
    const moved = this.chart.nudged(this.points[this.selected ?? 0] ?? [0, 0], event);
    if (event.key === "Enter") {
      this.#add(this.chart.pointAtShares([0.5, 0.5]));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.remove();
    } else if (event.key === " " && count) {
      const next = this.selected === null ? 0 : this.selected + (event.shiftKey ? -1 : 1);
      this.#select((next + count) % count);
    } else if (moved && count) {
      this.selected ??= 0;
      this.#move(moved);
    } else {
      return;
    }
    event.preventDefault();
  }
}
