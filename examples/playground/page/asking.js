// Asking in order, so that a late answer can never replace a newer one.

import { ask } from "./python.js";
import { explained } from "./verdict.js";

const PATIENCE = 200; // milliseconds before the old answer is dimmed; sooner would only flicker

/**
 * A function that asks `question()` and passes the answer to `show`.
 *
 * Only one request is under way at a time. However many calls come meanwhile, they make one more
 * request, about the state as it is by then. So a drag never builds up a queue.
 */
export function asker(section, question, show) {
  let stale = false;
  let underWay = null;

  async function catchUp() {
    section.ariaBusy = "true";
    try {
      while (stale) {
        stale = false;
        const dimming = setTimeout(() => section.classList.add("waiting"), PATIENCE);
        const answer = await ask(question()).catch(({ message }) => ({
          problem: { text: message },
        }));
        if (answer.problem?.crash) answer.problem = await explained(answer.problem);
        clearTimeout(dimming);
        show(answer);
        report(section, answer);
      }
    } finally {
      section.ariaBusy = "false";
      section.classList.remove("waiting");
      underWay = null;
    }
  }

  return () => {
    stale = true;
    return (underWay ??= catchUp());
  };
}

/** Show the answer's problem and note, and tell the source panel which line failed. */
function report(section, { problem, note }) {
  const message = section.querySelector(".message");
  const text = [problem?.text, note].filter(Boolean).join(" ");
  if (message.textContent !== text) message.textContent = text;
  section.dispatchEvent(new CustomEvent("answered", { detail: problem }));
}
