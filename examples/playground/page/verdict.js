// The build track's verdict on a learner's textbook. The server judges each save, and an export
// holds the verdict as a file.

import { html } from "./dom.js";

const box = document.querySelector("#verdict");
const UNKNOWN = { title: "verdict.json did not load, so the textbook is not checked.", hint: "" };

/** The first stage that is wrong, or null. */
export let verdict = null;

/** Fetch the verdict on the textbook as it is now. If it is new, show it, and announce "judged". */
export async function judge() {
  const latest = await fetch("verdict.json", { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => UNKNOWN);
  if (JSON.stringify(latest) === JSON.stringify(verdict)) return;
  verdict = latest;
  box.replaceChildren(...(verdict ? paragraphs(verdict) : []));
  dispatchEvent(new Event("judged"));
}

/** What a view should say of its crash. Where Python stopped is seldom where the mistake is. */
export async function explained(crash) {
  await judge();
  if (verdict?.fate) return { text: "This view stopped. First correct the mistake shown above." };
  const advice = "The mistake may be in another function. The exercises' check searches harder.";
  return { ...crash, text: `${crash.text} ${advice}` };
}

function* paragraphs({ title, function: name, file, line, call, got, expected, error, hint }) {
  yield html("b", {}, title);
  const where = [name, file, line && `line ${line}`].filter(Boolean).join(", ");
  const facts = Object.entries({ where, call, got, expected, error }).filter(([, text]) => text);
  const rows = facts.flatMap(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]);
  yield html("dl", {}, ...rows);
  for (const text of hint.split("\n").filter(Boolean)) yield html("p", {}, `Hint: ${text}`);
}
