// The one set of points that Fit, Descend and Overfit share. It is kept over a reload.

import { keep, recall } from "./storage.js";

export class Points {
  preset; // where the points came from, which gives them their axes
  list;
  degree; // of the polynomial that Fit puts through them
  selected = null; // an index into the list
  #listeners = [];

  constructor({ presets, maxDegree, maxPoints }) {
    Object.assign(this, { presets, maxDegree, maxPoints });
    const kept = recall("points");
    const preset = presets.find(({ name }) => name === kept?.preset);
    this.choose(preset ?? presets[0], preset && this.#isSound(kept) ? kept : undefined);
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

  choose(preset, { points, degree } = preset) {
    Object.assign(this, { preset, degree, list: [...points], selected: null });
    this.#changed();
  }

  clear() {
    this.choose(this.preset, { points: [], degree: this.degree });
  }

  setDegree(degree) {
    this.degree = degree;
    this.#changed();
  }

  select(index) {
    this.selected = index;
    for (const listener of this.#listeners) listener(false);
  }

  add(point) {
    if (this.isFull) return;
    this.selected = this.list.push(point) - 1;
    this.#changed();
  }

  /** Put the selected point here. */
  move(point) {
    if (this.selected === null || `${point}` === `${this.list[this.selected]}`) return;
    this.list[this.selected] = point;
    this.#changed();
  }

  remove() {
    if (this.selected === null) return;
    this.list.splice(this.selected, 1);
    this.selected = null;
    this.#changed();
  }

  #changed() {
    keep("points", { preset: this.preset.name, points: this.list, degree: this.degree });
    for (const listener of this.#listeners) listener(true);
  }

  /** Another version of the page may have kept something else. */
  #isSound({ points, degree }) {
    const isPoint = (point) => point?.length === 2 && [...point].every(Number.isFinite);
    const isDegree = Number.isInteger(degree) && degree >= 0 && degree <= this.maxDegree;
    return isDegree && Array.isArray(points) && points.every(isPoint);
  }
}
