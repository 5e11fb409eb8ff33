// A link to another notebook opens it here, whether it stands in the text or inside a board.
import { baseUrl, isOnePageEach, isOurs, setting, until } from "./page.js";

const ROOT = "root://notebooks/"; // Stands for the top folder, to resolve links against.
const savers = new WeakMap(); // By each notebook's panel.

export const beforeLeaving = (panel, save) => savers.set(panel, save);

export async function follow(app, panel, href) {
  const { pathname, hash } = new URL(href, ROOT + panel.context.path.split("/").map(encodeURIComponent).join("/"));
  await go(app, panel, decodeURIComponent(pathname.slice(1)), hash);
}

export async function go(app, panel, path, id = "", asPage = false) {
  const { context } = panel;
  if (path === context.path && !asPage) return id && panel.setFragment(id);
  if (!isOnePageEach && !asPage) return reveal(await app.commands.execute("docmanager:open", { path }), id);
  await savers.get(panel)?.();
  if (context.model.dirty && context.contentsModel?.writable) await context.save();
  const escaped = path.split("/").map(encodeURIComponent).join("/");
  // A site has each shipped notebook as a page too, and that is how a hub is best seen.
  if (setting("inBrowser") && setting("shipped")[path] && (asPage || /(^|\/)index\.ipynb$/.test(path)))
    return location.assign(baseUrl + escaped.replace(/ipynb$/, "html") + id);
  const page = new URL(location.href).searchParams.has("path") ? `index.html?path=${escaped}` : escaped;
  location.assign(`${baseUrl}notebooks/${page}${id}`);
}

// Jupyter finds a heading only once its cell is drawn, and a notebook is drawn little by little.
export async function reveal(panel, id) {
  if (!id || !panel) return;
  await panel.revealed;
  const { widgets, notebookConfig } = panel.content; // Full windowing never draws them all.
  await until(panel, () => notebookConfig.windowingMode === "full" || widgets.every((cell) => !cell.isPlaceholder()));
  if (!panel.isDisposed) await panel.setFragment(id);
}

export function followLinks(app, panel) {
  panel.node.addEventListener("click", (event) => {
    const href = event.target.closest?.(".tn-surface a[href]")?.getAttribute("href");
    if (!href || event.defaultPrevented || !/^[^:?#]+\.ipynb(#|$)/.test(href)) return;
    event.preventDefault();
    follow(app, panel, href);
  });
  if (!isOnePageEach) return;

  // Notebook would open a browser tab for each link in the text, and leave each one's Python running.
  const { rendermime } = panel.content;
  const usual = rendermime.linkHandler;
  const linkHandler = {
    ...usual,
    handleLink(link, path, id) {
      if (!(path.endsWith(".ipynb") && isOurs(panel))) return usual.handleLink(link, path, id);
      link.addEventListener("click", (event) => {
        event.preventDefault();
        go(app, panel, path, id);
      });
    },
  };
  for (const type of ["text/markdown", "text/html"]) {
    const factory = rendermime.getFactory(type);
    const createRenderer = (options) => factory.createRenderer({ ...options, linkHandler });
    rendermime.addFactory({ safe: factory.safe, mimeTypes: [type], createRenderer }, rendermime.getRank(type));
  }
}
