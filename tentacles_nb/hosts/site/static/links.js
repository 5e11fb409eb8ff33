// Goes from page to page without loading a new document, which would end Python.
// A script is run once for all pages, as in JupyterLab. Styles and art go with their page.
const ASSETS = new URL("../../../", import.meta.url).href;
const sources = new Map();

// A notebook's link is to a notebook, which here is a page.
function renameLinks() {
  for (const link of document.querySelectorAll('a[href*=".ipynb"]')) {
    const renamed = link.getAttribute("href").replace(/^([^:?#]+)\.ipynb(?=[?#]|$)/, "$1.html");
    if (renamed !== link.getAttribute("href")) link.setAttribute("href", renamed);
  }
}

async function textAt(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(`No ${address}`);
  return answer.text();
}

// With its styles and scripts inside it, so that it can be shown all at once.
async function fetchPage(address, version) {
  const page = new DOMParser().parseFromString(await textAt(address), "text/html");
  if (JSON.parse(page.getElementById("page-host").textContent).version !== version) throw new Error("Another build");
  page.querySelectorAll("noscript, [type=module], [rel=modulepreload]").forEach((each) => each.remove());
  const inlined = [...page.querySelectorAll("link[rel=stylesheet], script[src]")].map(async (element) => {
    const { href } = new URL(element.getAttribute("href") ?? element.getAttribute("src"), address);
    if (!sources.has(href)) sources.set(href, await textAt(href));
    const inline = page.createElement(element.matches("link") ? "style" : "script");
    [inline.textContent, inline.dataset.path] = [sources.get(href), href.slice(ASSETS.length)];
    element.replaceWith(inline);
  });
  await Promise.all(inlined);
  return page;
}

function show(page, scripts) {
  document.documentElement.replaceChildren(page.head, page.body);
  window.tentaclesPage.applyTheme();
  for (const path of document.tentaclesAssets?.keys() ?? []) if (!scripts.has(path)) document.tentaclesAssets.delete(path);
  for (const { textContent, dataset } of document.querySelectorAll("script:not([type])")) {
    if (scripts.has(dataset.path)) continue;
    document.head.append(Object.assign(document.createElement("script"), { textContent }));
  }
}

export function followLinks({ version, scripts, leave, enter, isBroken }) {
  const pageAt = ({ pathname, search }) => `${pathname}?${new URLSearchParams(search).get("game")}`;
  const scrolls = new Map();
  let shown = pageAt(location);
  let latest;

  function close() {
    if (!shown) return;
    document.activeElement?.blur(); // A field may save itself then.
    scrolls.set(shown, scrollY);
    shown = null;
    leave();
  }

  // Anything but a page of this build is left to the browser.
  async function go(address, isNew) {
    const mine = (latest = Symbol());
    const page = await fetchPage(address, version).catch(() => null);
    if (mine !== latest) return;
    if (!page || isBroken()) return isNew ? location.assign(address) : location.reload();
    close();
    if (isNew) history[address === location.href ? "replaceState" : "pushState"](null, "", address);
    shown = pageAt(location);
    show(page, scripts);
    scrollTo(0, 0);
    enter();
    Object.assign(document.getElementById("page"), { tabIndex: -1 }).focus({ preventScroll: true });
    if (!isNew && scrolls.has(shown)) scrollTo(0, scrolls.get(shown));
    else if (location.hash) location.replace(location.href); // It scrolls there, and sets :target.
  }

  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.target || link.origin !== location.origin || !link.pathname.endsWith(".html")) return;
    if (link.hash && link.pathname + link.search === location.pathname + location.search) return;
    event.preventDefault();
    go(link.href, true);
  });

  function traversed(event) {
    if (pageAt(location) === shown) return;
    event.stopImmediatePropagation(); // The address is no longer this page's.
    close();
    go(location.href, false);
  }
  addEventListener("popstate", traversed, true);
  addEventListener("hashchange", (event) => shown || event.stopImmediatePropagation(), true);

  // A game that begins puts its name in the address.
  addEventListener("tn-message", () => queueMicrotask(() => (shown &&= pageAt(location))));
  new MutationObserver(renameLinks).observe(document, { subtree: true, childList: true, attributeFilter: ["href"] });
  renameLinks();
}
