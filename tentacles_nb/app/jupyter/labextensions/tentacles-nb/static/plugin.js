// For JupyterLab, Notebook and JupyterLite. It acts only on notebooks that use tentacles_nb.
import { followLinks, reveal } from "./links.js";
import { cover } from "./notice.js";
import { cellsOf, isOnePageEach, isOurs, make, setting } from "./page.js";
import { showPictures } from "./pictures.js";
import { bringToLife } from "./running.js";

// Before any notebook opens, since a notice needs it.
const style = make("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url) });
await new Promise((resolve) => document.head.append(Object.assign(style, { onload: resolve, onerror: resolve })));

async function open(app, panel) {
  const { context, sessionContext } = panel;
  const pictures = showPictures(panel);
  followLinks(app, panel);
  // Starting Python in a browser takes seconds, and a page of saved results has no use for it.
  if (setting("shipped")?.[context.path]?.every(([kind]) => kind !== "code"))
    sessionContext.kernelPreference = { ...sessionContext.kernelPreference, shouldStart: false };
  await context.ready;
  pictures.remember();
  if (!isOurs(panel)) return;
  cover(app, panel);
  if (isOnePageEach) reveal(panel, location.hash);
  if (cellsOf(panel).some((cell) => cell.type === "code")) await bringToLife(panel, pictures);
}

export default {
  id: "tentacles-nb:plugin",
  description: "Shows saved boards, brings them to life, and follows their links.",
  autoStart: true,
  activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void open(app, panel) });
  },
};
