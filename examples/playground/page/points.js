// The one set of points that Fit, Descend and Overfit share. It is kept over a reload, and is the
// same in every tab.

import { keep, recall, whenKeptElsewhere } from "./storage.js";

export function isSamePlace(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

export class Points {
  preset; // where the points came from, which gives them their axes
  list;
  degree; // of the polynomial that Fit puts through them
  selected = null; // an index into the list
  earlier = []; // the states that Undo goes back to
  #gesture = null; // the changes of one gesture, such as a drag, are undone together
  #listeners = [];

  constructor({ presets, maxDegree, maxPoints }) {
    Object.assign(this, { presets, maxDegree, maxPoints });
    Object.assign(this, this.#kept() ?? stateOf(presets[0]));
    whenKeptElsewhere("points", () => this.#change(this.#kept(), "another tab"));
  }

  /** `listener(moved)` hears of every change. `moved` is false if it is only to the selection. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  get isFull() {
    return this.list.length >= this.maxPoints;
  }

  /** The fields of a request about these points. */
  get question() {
    const { low, high } = this.preset.axes[0];
    return { points: this.list, span: [low, high] };
  }

  choose(preset) {
    this.#change(stateOf(preset));
  }

  clear() {
    if (this.list.length) this.#change({ list: [], selected: null });
  }

  setDegree(degree) {
    this.#change({ degree }, "degree");
  }

  select(index) {
    this.selected = index;
    this.#gesture = null;
    for (const listener of this.#listeners) listener(false);
  }

  /** Add a point. If the place is taken, select the point that is there. */
  add(point) {
    const { list } = this;
    const taken = list.findIndex((other) => isSamePlace(other, point));
    if (taken >= 0) this.select(taken);
    else if (!this.isFull) this.#change({ list: [...list, point], selected: list.length });
  }

  /** Put the selected point here. */
  move(point) {
    if (this.selected === null || isSamePlace(point, this.list[this.selected])) return;
    this.#change({ list: this.list.with(this.selected, point) }, "move");
  }

  remove() {
    if (this.selected === null) return;
    this.#change({ list: this.list.toSpliced(this.selected, 1), selected: null });
  }

  undo() {
    if (this.earlier.length) this.#change(this.earlier.pop(), "undo");
  }

  #change(changes, gesture = Symbol()) {
    if (!changes) return;
    const { preset, list, degree, selected } = this;
    const isNewStep = gesture !== this.#gesture && gesture !== "undo";
    if (isNewStep) this.earlier.push({ preset, list, degree, selected });
    this.#gesture = gesture;
    Object.assign(this, changes);
    if (gesture !== "another tab") {
      keep("points", { preset: this.preset.name, points: this.list, degree: this.degree });
    }
    for (const listener of this.#listeners) listener(true);
  }

  /** The state that the browser has kept, or null. Another version may have kept something else. */
  #kept() {
    const { preset: name, points, degree } = recall("points") ?? {};
    const preset = this.presets.find((preset) => preset.name === name);
    const isPoint = (point) => point?.length === 2 && [...point].every(Number.isFinite);
    const isDegree = Number.isInteger(degree) && degree >= 0 && degree <= this.maxDegree;
    const isSound = preset && isDegree && Array.isArray(points) && points.every(isPoint);
    return isSound ? stateOf(preset, { points, degree }) : null;
  }
}

function stateOf(preset, { points, degree } = preset) {
  return { preset, list: points, degree, selected: null };
}
