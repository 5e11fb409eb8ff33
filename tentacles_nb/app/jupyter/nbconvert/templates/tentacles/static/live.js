// Brings the page's surfaces to life, over one socket to live.py. It stands in for anywidget, and
// so for all of Voilà's front end, which a page loads only for other kinds of output.
const page = JSON.parse(document.getElementById("page-live").textContent);
const { render } = (await import(page.surface)).default;
const { show } = window.tentaclesPage;

const [LOST, FULL, STALE, ELSEWHERE, LEAVING, GOING_AWAY] = [4000, 4001, 4002, 4003, 1000, 1001];
const VOILA_PATIENCE = 20000;
const hasVoila = Boolean(document.getElementById("jupyter-config-data"));
const isSeated = () => new URLSearchParams(location.search).has("seat");

const outbox = [];
let socket = null;
let token = page.token;
let isLive = false; // Whether the socket leads to a kernel.
let isReady = false;
let isOver = false;
let trouble = "";
let failures = 0;

// What surface.js asks of an ipywidgets model.
class Model {
  listeners = {};
  owed = 0; // Messages sent that have had no answer.
  opening = false;

  constructor(slot, scene) {
    this.slot = slot;
    this.state = { scene, assets: "{}" };
    this.asleep = page.lazy;
  }
  get = (name) => this.state[name];
  on = (event, listener) => (this.listeners[event] = listener);
  off = (event) => delete this.listeners[event];

  // On a page of kept results, a surface costs nothing until it comes into view.
  send(message, _, files) {
    if (this.asleep && message.open) return void (this.held = message);
    this.wake();
    this.opening ||= Boolean(message.open);
    if (message.open) document.body.toggleAttribute("data-waking", true);
    outbox.push([this, message, files?.[0]]);
    flush();
  }
  wake() {
    const held = this.asleep && this.held;
    this.asleep = false;
    if (held) this.send(held);
  }

  receive({ scene, assets, message }, file) {
    if (message?.answered) [this.owed, this.opening] = [Math.max(0, this.owed - 1), false];
    if (message) return this.listeners["msg:custom"]?.(message, [file]);
    if (scene === this.state.scene && !Object.keys(assets).length) return;
    this.state = { scene, assets: JSON.stringify({ ...JSON.parse(this.state.assets), ...assets }) };
    this.listeners["change:scene"]?.();
  }
}

function flush() {
  if (!socket && !isOver) connect();
  while (isLive && outbox.length) {
    const [model, message, file] = outbox.shift();
    const letter = JSON.stringify({ slot: model.slot, message });
    socket.send(file ? new Blob([letter, "\n", file]) : letter);
    model.owed++;
  }
}

function connect() {
  const address = new URL(location.pathname.replace("/voila/render/", "/voila/live/"), location.href);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(JSON.stringify({ token, version: page.version, query: location.search.slice(1) }));
  socket.onmessage = ({ data }) => {
    const cut = data.byteLength && new Uint8Array(data).indexOf(10);
    const letter = JSON.parse(cut ? new TextDecoder().decode(data.slice(0, cut)) : data);
    if (letter.token) {
      [token, isLive, trouble, failures] = [letter.token, true, "", 0];
      for (const model of models) while (model.owed) model.receive({ message: { answered: true } });
      flush();
    } else models[letter.slot]?.receive(letter, cut && data.slice(cut + 1));
    report();
  };
  socket.onclose = ({ code }) => {
    isLive = false;
    if (isOver) return;
    const justReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload" && performance.now() < 10000;
    if (code === STALE && !justReloaded) return location.reload();
    if ([LOST, STALE, ELSEWHERE].includes(code)) return end(code);
    if (code === FULL) trouble = "We're full just now. This page will start by itself as soon as there is room.";
    else if (failures) trouble = `The connection was lost. ${isSeated() ? "Your game is kept, and this page will return to it." : "Trying again…"}`;
    // Firefox closes the socket as soon as it sets out for another page.
    setTimeout(connect, code === GOING_AWAY ? 5000 : Math.min(3000, 250 * 2 ** failures++));
    report();
  };
}

// A page whose address names a seat holds a stored game, so it can come back by itself.
function end(code) {
  isOver = true;
  trouble = "This page has lost its connection, so its boards won't answer.";
  if (code === ELSEWHERE) trouble = "This game is now open in another tab or on another device.";
  else if (isSeated()) {
    trouble = "The connection was lost. Your game is kept, and this page will return to it.";
    const timer = setInterval(() => document.hidden || (clearInterval(timer), location.reload()), 1000);
  }
  report();
}

function report() {
  const wasReady = isReady;
  const waking = models.some((model) => model.opening);
  document.body.toggleAttribute("data-waking", waking);
  isReady ||= isPlaced && !waking && isDrawnByVoila();
  show(trouble ? "lost" : isReady ? "ready" : "loading", trouble);
  if (hasVoila && isReady && !wasReady) document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
}

function isDrawnByVoila() {
  if (!hasVoila) return true;
  const waiting = ".page-rich > script, .page-rich.page-widget:not(:has(.jp-OutputArea-output > *))";
  return Boolean(window.jupyterapp) && !document.querySelector(waiting);
}

function watchVoila(deadline) {
  deadline ??= window.jupyterapp && performance.now() + VOILA_PATIENCE;
  if (performance.now() > deadline) trouble ||= "This page didn't load completely.";
  report();
  if (!isReady && !trouble) setTimeout(watchVoila, 20, deadline);
}

const holders = [...document.querySelectorAll("[data-slot]")];
const models = holders.map((holder, slot) => new Model(slot, JSON.parse(holder.lastElementChild.textContent)));

// A surface in another step, or behind a notice, is left alone until it is shown.
const unshown = new Set(holders);
function mountShown() {
  for (const el of unshown) {
    if (!el.offsetParent) continue;
    unshown.delete(el);
    shown.unobserve(el);
    el.replaceChildren();
    render({ model: models[holders.indexOf(el)], el });
    if (page.lazy) inView.observe(el);
  }
}
const shown = new ResizeObserver(mountShown);
const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) models[holders.indexOf(target)].wake();
  isPlaced = true;
  report();
});
mountShown();
unshown.forEach((holder) => shown.observe(holder));
let isPlaced = !page.lazy || unshown.size === holders.length;
if (token) flush();
hasVoila ? watchVoila() : report();

// Closing the socket is what stops the kernel. Voilà's front end does so a little sooner.
if (hasVoila) addEventListener("beforeunload", () => (isOver = true));
addEventListener("pagehide", () => {
  isOver = Boolean(socket);
  socket?.close(LEAVING);
});
addEventListener("pageshow", (event) => event.persisted && isOver && location.reload());
