// Brings a page's places to life, for a host that has the page runner. A letter to or from the
// host is {place, message}, and one that brings a scene may have the `assets` that the page lacks.
import { install, mount } from "../../../screens/surface.js";

// `post(letter, file)` leads to the host. A place is left alone until it is shown.
export function bringToLife(post) {
  const holders = new Map([...document.querySelectorAll("[data-place]")].map((el) => [Number(el.dataset.place), el]));
  const surfaces = new Map();
  const asked = new Set(); // Shown, but with no scene yet.

  function begin(place, scene) {
    const el = holders.get(place);
    el.replaceChildren();
    asked.delete(place);
    surfaces.set(place, mount(el, scene, (message, file) => post({ place, message }, file)));
    surfaces.get(place).open();
  }

  function wakeShown() {
    for (const [place, el] of holders) {
      if (surfaces.has(place) || asked.has(place) || !el.offsetParent) continue;
      shown.unobserve(el);
      const first = el.querySelector(":scope > script");
      if (first) begin(place, JSON.parse(first.textContent));
      else {
        asked.add(place);
        post({ place, message: null });
      }
    }
  }
  const shown = new ResizeObserver(wakeShown);
  holders.forEach((el) => shown.observe(el));
  wakeShown();

  return {
    receive({ place, message, assets }, file) {
      if (assets) install(assets);
      if (surfaces.has(place)) surfaces.get(place).receive(message, file);
      else if (message.scene) begin(place, message.scene);
    },
    // The host has lost its sessions. What the browser stored brings each back.
    reopen() {
      surfaces.forEach((surface) => surface.open());
      asked.forEach((place) => post({ place, message: null }));
    },
    close() {
      shown.disconnect();
      surfaces.forEach((surface) => surface.close());
    },
  };
}
