// The page around the widgets: its theme, its loading state, and the life of its kernel.
// <body data-page> is "loading", "ready" or "lost".
(() => {
  const body = document.body;
  const byId = (id) => document.getElementById(id);
  const query = () => new URLSearchParams(location.search);
  const config = () => JSON.parse(byId("jupyter-config-data")?.textContent ?? "null");

  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  function applyTheme() {
    const asked = query().get("theme")?.toLowerCase().match(/dark|light/)?.[0];
    const dark = asked ? asked === "dark" : systemIsDark.matches;
    byId("dark-theme").media = dark ? "screen" : "not all";
    body.dataset.jpThemeLight = String(!dark);
    body.dataset.jpThemeName = dark ? "JupyterLab Dark" : "JupyterLab Light";
  }
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
  addEventListener("beforeprint", () => (body.dataset.jpThemeLight = "true"));
  addEventListener("afterprint", applyTheme);

  // Voilà calls this every ten seconds while a cell runs.
  window.voila_heartbeat = () => {
    byId("page-status-text").textContent = "Still working it out. The first visit is the slowest…";
  };

  function drawn() {
    if (!window.jupyterapp || document.querySelector(".page-output > script")) return false;
    return [...document.querySelectorAll(".page-widget")].every((slot) =>
      slot.querySelector(".jp-OutputArea-output > *"),
    );
  }

  let leaving = false;
  function watch() {
    if (leaving) return;
    const kernel = window.jupyterapp?.widgetManager?.kernel;
    const gone = kernel && (kernel.isDisposed || /dead|restarting/.test(kernel.status));
    const dropped = kernel && body.dataset.page === "ready" && kernel.connectionStatus !== "connected";
    if (gone || dropped) return lose();
    if (body.dataset.page === "loading" && drawn()) {
      body.dataset.page = "ready";
      if (location.hash) byId(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
    }
    setTimeout(watch, body.dataset.page === "loading" ? 20 : 500);
  }
  addEventListener("DOMContentLoaded", watch);

  // A page whose address names a seat holds a stored game, so it can come back by itself.
  async function lose() {
    body.dataset.page = "lost";
    const stored = query().has("seat");
    byId("page-lost-text").textContent = stored
      ? "The connection was lost. Your game is kept, and this page will return to it."
      : "This page has lost its connection, so its boards won't answer.";
    byId("page-lost").hidden = false;
    while (stored) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      if (document.hidden) continue;
      const probe = fetch(document.querySelector("link[rel=icon]").href, { cache: "no-store" });
      if ((await probe.catch(() => null))?.ok) return location.reload();
    }
  }

  // Voilà stops the kernel on beforeunload, but not before it has loaded, and phones skip that event.
  addEventListener("beforeunload", () => (leaving = Boolean(window.jupyterapp)));
  addEventListener("pagehide", () => {
    if (leaving || !config()) return;
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${config().baseUrl}voila/api/shutdown/${config().kernelId}`, form);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
