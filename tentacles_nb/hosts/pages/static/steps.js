// A lesson shows one step at a time. The address names it, and the browser remembers it.
(() => {
  const KEY = `tentacles-nb.step.1.${location.pathname.split("/").slice(-2).join("/")}`;
  const wide = matchMedia("(min-width: 1000px)");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const links = () => all(".page-steps nav a");
  const anchorOf = (link) => decodeURIComponent(link.hash.slice(1));
  const stars = () => window.tentaclesProgress.read().stars;
  const unsolved = () => links().find((link) => link.dataset.done && !stars()[link.dataset.done]);

  function remembered(anchor) {
    try {
      return anchor ? localStorage.setItem(KEY, anchor) : localStorage.getItem(KEY);
    } catch {
      // Blocked storage breaks nothing.
    }
  }

  // Where they were, unless they had reached the end, or come for the game that the address names.
  function current() {
    const named = links().find((link) => link.hash === location.hash);
    if (named || /[?&](seat|game)=/.test(location.search)) return named ?? links()[0];
    return links().slice(0, -1).find((link) => anchorOf(link) === remembered()) ?? unsolved() ?? links()[0];
  }

  // A style, since the steps themselves may still be on their way.
  const style = document.head.appendChild(document.createElement("style"));
  function show() {
    const here = current();
    if (here.hash !== location.hash) history.replaceState(history.state, "", here.hash);
    style.textContent = `.page-step:not([data-step="${CSS.escape(anchorOf(here))}"]) { display: none !important }`;
    for (const link of links()) link.ariaCurrent = link === here ? "step" : null;
    remembered(anchorOf(here));
    fold();
  }

  const fold = () => all(".page-why").forEach((why) => (why.open = wide.matches));

  // What Next brings under the pointer mustn't take the second half of a double press.
  let steppedAt = null;
  addEventListener(
    "click",
    (event) => {
      const again = steppedAt && event.timeStamp - steppedAt.timeStamp < 900 && event.detail;
      if (again && Math.hypot(event.x - steppedAt.x, event.y - steppedAt.y) < 16) {
        event.preventDefault();
        return event.stopPropagation();
      }
      const onward = event.target.closest("[data-next]:not([aria-disabled]), [data-unsolved]");
      if (!wide.matches && !event.target.closest(".page-why")) fold();
      if (!onward) return;
      event.preventDefault();
      steppedAt = event;
      location.hash = (onward.matches("[data-next]") ? links()[links().indexOf(current()) + 1] : unsolved()).hash;
    },
    true,
  );
  addEventListener("pointermove", ({ x, y }) => {
    if (steppedAt && Math.hypot(x - steppedAt.x, y - steppedAt.y) >= 16) steppedAt = null;
  });

  addEventListener("hashchange", () => {
    show();
    all(".page-step").find((step) => step.offsetParent)?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  wide.addEventListener("change", fold);
  addEventListener("DOMContentLoaded", fold);
  window.tentaclesProgress.show();
  show();
})();
