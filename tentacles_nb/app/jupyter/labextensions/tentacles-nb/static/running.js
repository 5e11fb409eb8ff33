// A notebook runs by itself only if each of its cells is as it was shipped, at its own path.
// Any other waits for a click.
import { cellsOf, make, setting, sourceOf, until } from "./page.js";

const STARTING = "Bringing the boards to life…";
const STARTING_IN_BROWSER = "Python is starting in your browser. The boards come to life in a moment…";
const SAVED = "These boards are saved pictures.";

function isAsShipped(panel) {
  const cells = cellsOf(panel).map((cell) => [cell.type, sourceOf(cell), cell.getMetadata("tags") ?? []]);
  const written = cells.filter(([, source]) => source.trim());
  return JSON.stringify(written) === JSON.stringify(setting("shipped")?.[panel.context.path]);
}

export async function bringToLife(panel, pictures) {
  const { context, sessionContext } = panel;
  const words = make("span");
  const button = make("button", { onclick: () => run() }, "Run all cells to play");
  const bar = make("div", { className: "tn-lab-bar", role: "status" }, words, button);
  panel.node.append(bar);
  for (const cell of panel.content.widgets) cell.toggleClass("tn-lab-guess", /\bGuess\(/.test(sourceOf(cell.model)));

  function show(state) {
    panel.node.dataset.boards = state;
    words.textContent = state === "saved" ? SAVED : setting("inBrowser") ? STARTING_IN_BROWSER : STARTING;
  }
  const settle = () => show(pictures.remain() ? "saved" : "live");

  let isRunning = false;
  async function run() {
    isRunning = true;
    show("starting");
    await runInTurn(panel);
    isRunning = false;
    settle();
  }

  context.model.contentChanged.connect(() => panel.node.dataset.boards === "saved" && settle(), panel);
  isAsShipped(panel) ? show("starting") : settle();
  if (setting("inBrowser")) keepEdits(panel);
  await until(panel, () => panel.isVisible); // Tabs that a workspace brings back wait their turn.
  await sessionContext.ready;
  const hasRun = pictures.reconnect(await widgetsOf(sessionContext));
  if (panel.isDisposed || isRunning) return;
  if (!isAsShipped(panel) || (hasRun && !pictures.remain())) return settle();
  await run();
  // So that a reload finds these boards again, and closing the tab asks nothing.
  if (!setting("inBrowser") && context.contentsModel?.writable && isAsShipped(panel)) await context.save();
}

// One cell at a time, so that each picture stays, and keeps its room, until its board is there.
async function runInTurn(panel) {
  const cells = panel.content.widgets.filter(({ model }) => model.type === "code");
  const sources = cells.map(({ model }) => sourceOf(model));
  await panel.sessionContext.ready;
  await widgetsOf(panel.sessionContext);
  for (const [n, cell] of cells.entries()) {
    if (cell.isDisposed || sourceOf(cell.model) !== sources[n] || !sources[n].trim()) continue;
    if (!panel.sessionContext.session?.kernel) return;
    const { style, offsetHeight } = cell.outputArea.node;
    style.minHeight = `${offsetHeight}px`;
    const reply = await cell.constructor.execute(cell, panel.sessionContext).catch(() => null);
    setTimeout(() => (style.minHeight = ""), 1000);
    if (reply?.content.status !== "ok") return;
  }
}

// The answer comes once the kernel can work.
async function widgetsOf({ session }) {
  if (setting("inBrowser")) return session?.kernel?.info.then(() => ({})) ?? {}; // It goes with its page.
  const reply = await session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => null);
  return reply?.content.comms ?? {};
}

// An edit is saved at once. Outputs alone are not: a copy in the browser hides the site's later versions.
function keepEdits(panel) {
  const { context } = panel;
  let isOwn = !isAsShipped(panel);
  let saving;
  function changed() {
    if (!context.model.dirty) return;
    isOwn ||= !isAsShipped(panel);
    if (!isOwn) return void (context.model.dirty = false);
    clearTimeout(saving);
    saving = setTimeout(() => context.isDisposed || context.save(), 1000);
  }
  for (const signal of [context.model.stateChanged, context.model.contentChanged]) signal.connect(() => queueMicrotask(changed), panel);
}
