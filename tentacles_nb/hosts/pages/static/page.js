// The page around the boards: its theme, and what it says about its state.
// <body data-page> is "loading", "ready" or "lost". The site keeps this script, and replaces the body.
window.tentaclesPage = (() => {
  const byId = (id) => document.getElementById(id);
  const query = () => new URLSearchParams(location.search);

  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  function applyTheme() {
    const asked = query().get("theme")?.toLowerCase().match(/dark|light/)?.[0];
    const dark = asked ? asked === "dark" : systemIsDark.matches;
    byId("dark-theme")?.setAttribute("media", dark ? "screen" : "not all"); // For other widgets.
    document.documentElement.toggleAttribute("data-dark", dark);
    document.body.dataset.jpThemeLight = String(!dark);
    document.body.dataset.jpThemeName = dark ? "JupyterLab Dark" : "JupyterLab Light";
  }
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
  addEventListener("beforeprint", () => (document.body.dataset.jpThemeLight = "true"));
  addEventListener("afterprint", applyTheme);

  function show(state, trouble = "") {
    if (document.body.dataset.page !== state) document.body.dataset.page = state;
    if (byId("page-lost-text").textContent !== trouble) byId("page-lost-text").textContent = trouble;
    byId("page-lost").hidden = !trouble;
  }
  const fail = () => show("lost", "This page didn't load completely.");
  addEventListener("DOMContentLoaded", () => byId("page-host") || byId("jupyter-config-data") || fail());

  // Whether each board that can be seen has had its first answer.
  const WAITING = ".page-widget:not(.page-rich, :has(.tn-surface[data-open])), .page-widget .tn-surface:not([data-open])";
  const isAnswering = () => ![...document.querySelectorAll(WAITING)].some((each) => each.offsetParent);

  // A game takes the whole screen, and the form before it doesn't.
  function fit() {
    document.body.toggleAttribute("data-playing", Boolean(document.querySelector('[data-kind="game"] .tn-play')));
    document.body.toggleAttribute("data-inviting", Boolean(document.querySelector(".tn-links")));
  }
  addEventListener("tn-painted", fit);

  // After a place's first picture. Its art must stand outside any step, which may be hidden.
  function placed() {
    document.body.append(...document.querySelectorAll("#page [data-art]"));
    fit();
  }

  return { applyTheme, show, fail, placed, isAnswering };
})();
