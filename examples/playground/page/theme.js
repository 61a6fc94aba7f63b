// Light or dark: as the system has it, until the button says otherwise.

export function followTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const classes = document.documentElement.classList;
  system.onchange = () => classes.toggle("dark", system.matches);
  button.onclick = () => classes.toggle("dark");
  classes.toggle("dark", system.matches);
}
