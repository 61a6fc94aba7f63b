// The panel that shows the textbook's source, and the line at which it failed.

import { html } from "./dom.js";

const KEYWORDS =
  "and|class|def|elif|else|for|from|if|import|in|is|lambda|not|or|raise|return|while|yield";
const TOKENS = new RegExp(
  `(?<prose>"""[^]*?"""|"[^"\\n]*"|#.*)|\\b(?<keyword>${KEYWORDS})\\b|\\b(?<number>\\d[\\d.e]*)|\\w+|[^]`,
  "g",
);
const OPEN = 2; // how many of a view's functions start unfolded

/** Show the functions named as "file.py:name", after the one that holds the fault, if any. */
export function showSource(panel, excerpts, wanted, fault) {
  const holdsFault = ({ file, line, lines }) =>
    file === fault?.file && fault.line >= line && fault.line < line + lines.length;
  const named = wanted.map((place) => find(excerpts, ...place.split(":")));
  const shown = new Set([excerpts.find(holdsFault), ...named].filter(Boolean));
  panel.replaceChildren(...[...shown].map((excerpt, i) => folded(excerpt, i < OPEN, fault)));
  const failed = panel.querySelector(".fault");
  panel.parentElement.scrollTop = failed
    ? failed.offsetTop - panel.parentElement.clientHeight / 2
    : 0;
}

/**
 * A function's excerpt, from wherever a learner has put it: Python too looks in __init__.py first.
 * A file that could not be parsed comes whole, without a name.
 */
function find(excerpts, file, name) {
  const at = (file, name) => excerpts.find((found) => found.file === file && found.name === name);
  const anywhere = excerpts.find((found) => found.name === name);
  return at("__init__.py", name) ?? at(file, name) ?? at(file, "") ?? anywhere;
}

function folded({ file, name, line, lines }, open, fault) {
  const rows = highlighted(lines).map((code, i) => {
    const failed = file === fault?.file && line + i === fault.line;
    return html("div", { class: failed ? "line fault" : "line", "data-number": line + i }, code);
  });
  const summary = html("summary", {}, name || "the whole file", html("small", {}, file));
  return html(
    "details",
    open ? { open: "" } : {},
    summary,
    html("div", { class: "code" }, ...rows),
  );
}

/** A <code> for each line. A docstring is one token that spans several. */
function highlighted(lines) {
  const codes = lines.map((line) => {
    const code = html("code", {});
    code.style.setProperty("--hang", `${line.search(/\S|$/) + 2}ch`);
    return code;
  });
  let row = 0;
  for (const { 0: token, groups } of lines.join("\n").matchAll(TOKENS)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    token.split("\n").forEach((piece, i) => {
      if (i > 0) row += 1;
      codes[row].append(kind ? html("span", { class: kind }, piece) : piece);
    });
  }
  return codes;
}
