// Making and finding elements. Text always goes in as text, never as markup.

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A section's elements, by their data-part names. */
export function partsOf(section) {
  const elements = [...section.querySelectorAll("[data-part]")];
  return Object.fromEntries(elements.map((element) => [element.dataset.part, element]));
}

/** Fill a group with a button for each name, and return the buttons. */
export function offer(group, names, choose) {
  const buttons = names.map((name) => html("button", {}, name));
  buttons.forEach((button, index) => (button.onclick = () => choose(index)));
  group.replaceChildren(...buttons);
  return buttons;
}

/** The page's unit of length, in pixels. It grows with the screen. */
export function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}
