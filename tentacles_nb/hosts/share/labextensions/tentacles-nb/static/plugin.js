// For JupyterLab, Notebook and JupyterLite. It acts only on our notebooks, and on saved boards.
import { addBar } from "./bars.js";
import { keepEdits } from "./keeping.js";
import { followLinks, go, reveal } from "./links.js";
import { bindStrayKeys, lockCells } from "./locks.js";
import { cover } from "./notice.js";
import { isOnePageEach, isOurs, make, setting, shippedAt } from "./page.js";
import { holdsBoards, showPictures } from "./pictures.js";
import { offerRestoring } from "./restoring.js";
import { bringToLife } from "./running.js";

// Before any notebook opens, since a notice needs it.
const style = make("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url) });
await new Promise((resolve) => document.head.append(Object.assign(style, { onload: resolve, onerror: resolve })));

const MODULES = ["@jupyterlab/cells", "@jupyterlab/ui-components", "@lumino/widgets"];

async function open(app, panel, borrow) {
  const { context } = panel;
  followLinks(app, panel);
  const borrowed = Promise.all(MODULES.map(borrow));
  await context.ready;
  if (panel.isDisposed || !(isOurs(panel) || holdsBoards(panel))) return;
  cover(app, panel);
  if (isOnePageEach) reveal(panel, location.hash);

  const [{ CodeCell }, { ToolbarButton }, { Widget }] = await borrowed;
  function addButton(label, tooltip, onClick) {
    const button = new ToolbarButton({ label, tooltip, onClick });
    panel.toolbar.insertBefore("spacer", label, button) || panel.toolbar.addItem(label, button);
    return button;
  }
  const say = addBar(panel);
  const pictures = showPictures(panel, Widget);
  const lock = lockCells(panel, say, addButton);
  const startBoards = bringToLife(app, panel, pictures, CodeCell);
  function start() {
    pictures.remember();
    lock();
    return startBoards();
  }
  offerRestoring(app, panel, say, addButton, start);
  if (setting("inBrowser")) keepEdits(app, panel);
  if (setting("inBrowser") && shippedAt(panel))
    addButton("Back to the page", "See it with no editor. Your edits stay in this notebook.", () => go(app, panel, context.path, "", true));
  await start();
}

export const plugin = (borrow) => ({
  id: "tentacles-nb:plugin",
  description: "Shows saved boards, brings them to life, follows their links, and restores their pages.",
  autoStart: true,
  activate(app) {
    bindStrayKeys(app);
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void open(app, panel, borrow) });
  },
});
