// The page's one socket to the server's live.py. It opens once a place needs Python.
// Each frame is a letter in JSON, or that, a line break and a file.
import { bringToLife } from "./places.js";

const host = JSON.parse(document.getElementById("page-host").textContent);
const { show, isAnswering } = window.tentaclesPage;
const [FULL, STALE, GAVE_WAY, LEAVING, GOING_AWAY] = [4001, 4002, 4003, 1000, 1001];
const DEVICE = "tentacles-nb.device";
const seat = () => new URLSearchParams(location.search).get("seat");

let outbox = [];
let socket = null;
let isLive = false;
let wasLive = false;
let isReady = false;
let isOver = false;
let trouble = "";
let failures = 0;

// A table tells its players when a seat is opened on a second device.
function device() {
  const fresh = crypto.getRandomValues(new Uint32Array(3)).join("-");
  try {
    if (!localStorage.getItem(DEVICE)) localStorage.setItem(DEVICE, fresh);
    return localStorage.getItem(DEVICE);
  } catch {
    return (window.name ||= fresh);
  }
}

function post(letter, file) {
  const text = JSON.stringify(letter);
  outbox.push(file ? new Blob([text, "\n", file]) : text);
  if (!socket) connect();
  if (isLive) flush();
}

const flush = () => outbox.splice(0).forEach((data) => socket.send(data));

function connect() {
  const address = new URL(location.pathname.replace("/voila/render/", "/voila/live/"), location.href);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(JSON.stringify({ version: host.version, assets: host.assets, device: device(), seat: seat() }));
  socket.onmessage = ({ data }) => {
    const cut = data.byteLength && new Uint8Array(data).indexOf(10);
    const letter = JSON.parse(cut ? new TextDecoder().decode(data.slice(0, cut)) : data);
    if (letter.welcome) welcomed();
    else places.receive(letter, cut && data.slice(cut + 1));
    if (letter.welcome || !isReady) report();
  };
  socket.onclose = closed;
}

function welcomed() {
  [isLive, trouble, failures] = [true, "", 0];
  if (wasLive) {
    outbox = []; // These were meant for sessions that are gone.
    places.reopen();
  }
  wasLive = true;
  flush();
}

function closed({ code }) {
  isLive = false;
  if (isOver) return;
  const justReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload" && performance.now() < 10000;
  if (code === STALE && !justReloaded) return location.reload();
  if (code === STALE) trouble = "This page is out of date, so its boards won't answer.";
  else if (code === GAVE_WAY) trouble = "The server is full, and this page has made room for another. Your game is kept.";
  else {
    if (code === FULL) trouble = "We're full just now. This page will start by itself as soon as there is room.";
    else if (failures) trouble = "The connection was lost. Your game is kept, and this page will return to it.";
    // Firefox closes the socket as soon as it sets out for another page.
    setTimeout(connect, code === GOING_AWAY ? 5000 : Math.min(3000, 250 * 2 ** failures++));
  }
  report();
}

function report() {
  isReady ||= isAnswering();
  show(trouble ? "lost" : isReady ? "ready" : "loading", trouble);
}

const places = bringToLife(post);
report();

addEventListener("pagehide", () => {
  isOver = Boolean(socket);
  socket?.close(LEAVING);
});
addEventListener("pageshow", (event) => event.persisted && isOver && location.reload());
