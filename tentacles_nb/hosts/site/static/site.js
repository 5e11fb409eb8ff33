// The site's script: it joins each page's places to Python, and says how they stand.
import { bringToLife } from "../../pages/static/places.js";
import { followLinks } from "./links.js";
import { keepOffline } from "./offline.js";
import { keepPython } from "./python.js";

const STOPPED = "Python was stopped, since it was taking too long. Is there a loop that never ends?";
const byId = (id) => document.getElementById(id);
const scripts = new Set(); // Those that have run.
let host, places, isReady, hasFailed;
let touched; // The place of the latest click.

const python = keepPython({
  letter(letter, file) {
    for (const path of Object.keys(letter.assets ?? {})) if (path.endsWith(".js")) scripts.add(path);
    places?.receive(letter, file);
    report();
  },
  change: report,
  restart() {
    places?.reopen();
    if (touched !== undefined) places?.receive({ place: touched, message: { trouble: STOPPED } });
    report();
  },
  failure() {
    hasFailed = true;
    report();
  },
});

function post(letter, file) {
  python.post(letter, file);
  const { place, message } = letter;
  if (!message || message.open) return;
  // A surface that hears nothing says to reload. Here the page's own status knows better.
  queueMicrotask(() => places?.receive({ place, message: {} }));
}

addEventListener("tn-press", ({ target }) => {
  touched = Number(target.closest("[data-place]").dataset.place);
  report();
});

// The scene that came with the page is not the one that this browser stored.
addEventListener("tn-opening", ({ target, detail }) => {
  if (detail.message.stored) queueMicrotask(() => target.setAttribute("data-reopening", ""));
});

function report() {
  const page = window.tentaclesPage;
  if (!places) return;
  if (hasFailed) return page.fail();
  isReady ||= page.isAnswering();
  const isWaiting = !python.hasStarted && touched !== undefined;
  page.show(isReady && !isWaiting ? "ready" : "loading");
  const words = isWaiting ? "Got it. Python is starting…" : "Python is starting…";
  if (!python.hasStarted && byId("page-status-text").textContent !== words) byId("page-status-text").textContent = words;
  byId("page-slow").hidden = !(isReady && python.isSlow()); // A slow start is nothing to stop.
  if (python.hasStarted) keepOffline(host);
}

function enter() {
  host = JSON.parse(byId("page-host").textContent);
  host.root = new URL(host.root, location.href).href;
  for (const path of host.assets) if (path.endsWith(".js")) scripts.add(path);
  python.open({ ...host, assets: [...host.assets, ...scripts] });
  byId("page-slow").querySelector("button").onclick = python.restart;
  [isReady, touched] = [false, undefined];
  places = bringToLife(post);
  report();
}

function leave() {
  places.close();
  places = null;
}

enter();
followLinks({ version: host.version, scripts, leave, enter, isBroken: () => hasFailed });
