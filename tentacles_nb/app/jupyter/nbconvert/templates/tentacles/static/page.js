// The page around the boards: its theme, and what it says about its state.
// <body data-page> is "loading", "ready" or "lost".
window.tentaclesPage = (() => {
  const body = document.body;
  const byId = (id) => document.getElementById(id);
  const query = () => new URLSearchParams(location.search);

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

  function show(state, trouble = "") {
    if (body.dataset.page !== state) body.dataset.page = state;
    if (byId("page-lost-text").textContent !== trouble) byId("page-lost-text").textContent = trouble;
    byId("page-lost").hidden = !trouble;
  }
  const fail = () => show("lost", "This page didn't load completely.");
  addEventListener("DOMContentLoaded", () => byId("page-live") || fail());

  // A game takes the whole screen, and the form before it doesn't.
  const fit = () => body.toggleAttribute("data-playing", Boolean(document.querySelector('[data-kind="game"] .tn-play')));
  addEventListener("tn-painted", fit);

  // The server calls this every ten seconds while a cell runs.
  function heartbeat() {
    byId("page-status-text").textContent = "Still working it out. The first visit is the slowest…";
  }
  return { show, fail, fit, heartbeat };
})();
