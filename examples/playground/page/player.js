// Play, Step and Reset, for a view that moves through numbered frames.

import { html } from "./dom.js";

export class Player {
  frame = 0;
  #last = 0;
  #run = null; // stands for the present spell of playing, if there is one

  /** `show()` draws `frame`, and may be slow. `delay(frame)` is the milliseconds to stay on it. */
  constructor(group, show, delay) {
    Object.assign(this, { show, delay });
    this.playButton = html("button", { class: "primary" }, "Play");
    const stepButton = html("button", {}, "Step");
    const resetButton = html("button", {}, "Reset");
    this.playButton.onclick = () => (this.#run ? this.pause() : this.#play());
    stepButton.onclick = () => this.#pauseAt(this.frame + 1);
    resetButton.onclick = () => this.#pauseAt(0);
    group.replaceChildren(this.playButton, stepButton, resetButton);
  }

  /** Say which frame is the last. */
  endAt(last) {
    this.#last = last;
    this.frame = Math.min(this.frame, last);
  }

  pause() {
    this.#run = null;
    this.playButton.textContent = "Play";
  }

  #pauseAt(frame) {
    this.pause();
    this.frame = Math.min(frame, this.#last);
    this.show();
  }

  async #play() {
    const run = (this.#run = Symbol());
    this.playButton.textContent = "Pause";
    this.frame = this.frame < this.#last ? this.frame + 1 : 0;
    while (this.#run === run) {
      const waited = new Promise((resolve) => setTimeout(resolve, this.delay(this.frame)));
      await Promise.all([this.show(), waited]);
      if (this.#run !== run) return;
      if (this.frame < this.#last) this.frame += 1;
      else this.pause();
    }
  }
}
