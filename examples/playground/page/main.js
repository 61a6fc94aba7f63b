// Starts the views, switches between them, and notices when the textbook changes.

import { Points } from "./points.js";
import { ask, live } from "./python.js";
import { scrollIfWide } from "./scrolling.js";
import { showSource } from "./source.js";
import { followTheme } from "./theme.js";
import { judge, verdict } from "./verdict.js";
import * as classify from "./views/classify.js";
import * as descend from "./views/descend.js";
import * as fit from "./views/fit.js";
import * as invert from "./views/invert.js";
import * as overfit from "./views/overfit.js";

const MODULES = { fit, descend, overfit, invert, classify };
const WATCH_EVERY = 1000; // milliseconds

const status = document.querySelector("#status");
let textbook; // its version and excerpts
let views;
let current;

function startView(name, setup) {
  const section = document.querySelector(`[data-view="${name}"]`);
  const { functions, start } = MODULES[name];
  const view = { name, section, functions, ...start(section, setup) };
  section.addEventListener("answered", ({ detail: fault }) => {
    const moved = fault?.file !== view.fault?.file || fault?.line !== view.fault?.line;
    view.fault = fault;
    if (moved && view === current) showCurrentSource();
  });
  return view;
}

function showCurrentSource() {
  const fault = verdict?.line ? verdict : current.fault;
  showSource(document.querySelector("#source"), textbook.excerpts, current.functions, fault);
}

function openView() {
  current?.leave?.();
  current = views.find(({ name }) => location.hash === `#${name}`) ?? views[0];
  for (const view of views) view.section.hidden = view !== current;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${current.name}` ? "page" : null;
  }
  showCurrentSource();
  current.refresh();
}

/** Ask again whenever a file was saved, or the server has stopped or come back. */
async function watch() {
  const unreachable = { ...textbook, version: null };
  const latest = await ask({ ask: "source", version: textbook.version }).catch(() => unreachable);
  if (latest.excerpts && latest.version !== textbook.version) {
    textbook = latest;
    showCurrentSource();
    current.refresh();
    judge();
  }
  setTimeout(watch, WATCH_EVERY);
}

async function need(request) {
  const answer = await ask(request);
  if (answer.problem) throw new Error(answer.problem.text);
  return answer;
}

followTheme(document.querySelector("#theme"));
for (const place of document.querySelectorAll("[data-template]")) {
  place.replaceWith(document.getElementById(place.dataset.template).content.cloneNode(true));
}
document.querySelectorAll(".matrix").forEach(scrollIfWide);
status.textContent = "Starting Python…";
try {
  const setup = await need({ ask: "setup" });
  textbook = await need({ ask: "source" });
  document.querySelector("#source-title").append(`, from ${textbook.folder}/`);
  document.querySelector("main").hidden = false;
  const points = new Points(setup.points);
  views = Object.keys(MODULES).map((name) => startView(name, { ...setup, points }));
  addEventListener("hashchange", openView);
  addEventListener("judged", showCurrentSource);
  openView();
  judge();
  status.textContent = "";
  if (live) setTimeout(watch, WATCH_EVERY);
} catch (error) {
  status.textContent = error.message;
}
