// Play, Step and Reset, for a view that moves through numbered frames.

import { html } from "./dom.js";

export class Player {
  frame = 0;
  #last = 0;
  #run = null; // stands for the present spell of playing, if there is one

  /**
   * `show()` draws `frame`, and may be slow. In play, `delay(frame)` is the milliseconds to stay
   * on a frame, and `stride(frame)` is how many frames to go on by.
   */
  constructor(group, show, delay, stride = () => 1) {
    Object.assign(this, { show, delay, stride });
    this.playButton = html("button", { class: "primary" }, "Play");
    const stepButton = html("button", {}, "Step");
    const resetButton = html("button", {}, "Reset");
    this.playButton.onclick = () => (this.#run ? this.pause() : this.#play());
    stepButton.onclick = () => this.#pauseAt(this.#next());
    resetButton.onclick = () => this.#pauseAt(0);
    group.replaceChildren(this.playButton, stepButton, resetButton);
  }

  get isAtEnd() {
    return this.frame === this.#last;
  }

  /** Say which frame is the last, and whether to go to it. */
  endAt(last, goThere = false) {
    this.#last = last;
    this.frame = goThere ? last : Math.min(this.frame, last);
  }

  pause() {
    this.#run = null;
    this.playButton.textContent = "Play";
  }

  /** After the last frame comes the first. */
  #next(stride = 1) {
    return this.isAtEnd ? 0 : Math.min(this.frame + stride, this.#last);
  }

  #pauseAt(frame) {
    this.pause();
    this.frame = frame;
    this.show();
  }

  async #play() {
    const run = (this.#run = Symbol());
    this.playButton.textContent = "Pause";
    this.frame = this.#next();
    while (this.#run === run) {
      const waited = new Promise((resolve) => setTimeout(resolve, this.delay(this.frame)));
      await Promise.all([this.show(), waited]);
      if (this.#run !== run) return;
      if (this.isAtEnd) this.pause();
      else this.frame = this.#next(this.stride(this.frame));
    }
  }
}
