// What is too wide for its box scrolls, and says so: a phone shows no scroll bar.

import { html } from "./dom.js";

/** Put an element in a box that fades at each edge beyond which there is more. */
export function scrollIfWide(content) {
  const box = html("div", { class: "window" });
  const advice = html("p", { class: "hint advice" }, "← Scroll sideways for the rest →");
  content.replaceWith(html("div", { class: "scrolls" }, box, advice));
  box.append(content);

  function mark() {
    const beyond = box.scrollWidth - box.clientWidth;
    advice.hidden = beyond < 1;
    box.tabIndex = advice.hidden ? -1 : 0;
    box.classList.toggle("more-left", box.scrollLeft >= 1);
    box.classList.toggle("more-right", beyond - box.scrollLeft >= 1);
  }

  // In the next frame, since the advice changes the very sizes that are being observed.
  const observer = new ResizeObserver(() => requestAnimationFrame(mark));
  for (const element of [box, content]) observer.observe(element);
  box.onscroll = mark;
  mark();
}
