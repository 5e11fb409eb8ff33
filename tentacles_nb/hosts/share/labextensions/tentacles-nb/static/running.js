// A notebook runs by itself only if each of its cells is as it was shipped, at its own path.
// Any other waits for a click.
import { addBar } from "./bars.js";
import { cellsOf, hasExtension, hasTag, setting, sourceOf, until } from "./page.js";
import { isAsShipped } from "./versions.js";

const STARTING = "Bringing the boards to life…";
const STARTING_IN_BROWSER = "Python is starting in your browser. The boards come to life in a moment…";
const SAVED = "These boards are saved pictures.";
const NOT_IN_BROWSER =
  "A cell here needs a library that a browser lacks, so from there on the results are saved ones, and boards and sliders are pictures. To run it all, install tentacles-nb on a computer and run “tentacles-nb lab”.";
// The packages that draw a board in the page, by the extension that each brings.
const NEEDED = { anywidget: "anywidget", "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets" };

// Gives a function that starts the notebook, if it may.
export function bringToLife(app, panel, pictures, CodeCell) {
  const { context, sessionContext } = panel;
  const say = addBar(panel);
  const lacking = Object.keys(NEEDED).filter((name) => !hasExtension(name)).map((name) => NEEDED[name]);
  let running; // The latest run. An earlier one stops when it sees that it is not this.

  function show(state) {
    panel.node.dataset.boards = state;
    if (state === "saved") say(SAVED, { "Run all cells to play": run });
    else say(state === "starting" && (setting("inBrowser") ? STARTING_IN_BROWSER : STARTING));
  }
  const settle = () => show(pictures.remain() ? "saved" : "live");

  async function run() {
    const mine = (running = Symbol());
    show("starting");
    const isLacking = (await hasKernel(app, panel)) && (await runInTurn(panel, CodeCell, () => running === mine));
    if (running !== mine) return;
    running = undefined;
    settle();
    if (isLacking) say(NOT_IN_BROWSER, { OK: () => say() });
  }

  context.model.contentChanged.connect(() => panel.node.dataset.boards === "saved" && !pictures.remain() && settle(), panel);

  return async function start() {
    running = undefined;
    if (!cellsOf(panel).some((cell) => cell.type === "code")) return say();
    if (lacking.length)
      return say(`To play, run “pip install ${lacking.join(" ")}” in the environment that starts Jupyter, and start it again.`);
    for (const cell of panel.content.widgets) cell.toggleClass("tn-lab-guess", hasTag(cell.model, "guess"));
    isAsShipped(panel) ? show("starting") : settle();
    await until(panel, () => panel.isVisible); // Tabs that a workspace brings back wait their turn.
    // A session is never ready if its user chose no kernel, and nothing signals that.
    setTimeout(() => !panel.isDisposed && !running && sessionContext.hasNoKernel && settle(), 3000);
    await sessionContext.ready;
    const hasRun = pictures.reconnect(await widgetsOf(sessionContext));
    if (panel.isDisposed || running) return;
    if (!isAsShipped(panel) || sessionContext.hasNoKernel || (hasRun && !pictures.remain())) return settle();
    await run();
    // So that a reload finds these boards again, and closing the tab asks nothing.
    if (!setting("inBrowser") && context.contentsModel?.writable && isAsShipped(panel)) await context.save();
  };
}

// With none, it asks which to start.
async function hasKernel(app, panel) {
  const { sessionContext } = panel;
  if (sessionContext.hasNoKernel) {
    app.shell.activateById(panel.id);
    await app.commands.execute("notebook:change-kernel", { activate: false });
  }
  if (sessionContext.hasNoKernel) return false;
  await sessionContext.ready;
  return true;
}

// One cell at a time, so that each picture stays, and keeps its room, until its board is there.
// Says whether it stopped for want of a library, in a browser.
async function runInTurn(panel, CodeCell, isWanted) {
  const cells = panel.content.widgets.filter(({ model }) => model.type === "code");
  const sources = cells.map(({ model }) => sourceOf(model)); // What is typed meanwhile is the user's to run.
  await widgetsOf(panel.sessionContext);
  for (const [n, cell] of cells.entries()) {
    if (!isWanted() || !panel.sessionContext.session?.kernel) return;
    if (cell.isDisposed || sourceOf(cell.model) !== sources[n] || !sources[n].trim()) continue;
    const { style, offsetHeight } = cell.outputArea.node;
    style.minHeight = `${offsetHeight}px`;
    const saved = cell.model.outputs.toJSON();
    const reply = await CodeCell.execute(cell, panel.sessionContext).catch(() => null);
    setTimeout(() => (style.minHeight = ""), 1000);
    if (setting("inBrowser") && reply?.content.ename?.includes("ModuleNotFoundError")) {
      cell.model.outputs.fromJSON(saved);
      return true;
    }
    if (reply?.content.status !== "ok") return;
  }
}

// The answer comes once the kernel can work.
async function widgetsOf({ session }) {
  if (setting("inBrowser")) return session?.kernel?.info.then(() => ({})) ?? {}; // It goes with its page.
  const reply = await session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => null);
  return reply?.content.comms ?? {};
}
