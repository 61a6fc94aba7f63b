// Light or dark: as the system has it, until the button says otherwise.

import { keep, recall, whenKeptElsewhere } from "./storage.js";

export function followTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const classes = document.documentElement.classList;
  const follow = () => classes.toggle("dark", recall("dark") ?? system.matches);
  system.onchange = follow;
  whenKeptElsewhere("dark", follow);
  button.onclick = () => {
    const dark = classes.toggle("dark");
    keep("dark", dark === system.matches ? null : dark); // back in step, it follows the system again
  };
  follow();
}
