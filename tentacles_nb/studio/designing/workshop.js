// The workshop's tabs, and the browser's Back button on the screens that open on top of it.
if (!customElements.get("tn-workshop")) {
  const followed = new WeakSet();

  // While another screen is on top, the history has one more entry, so that Back comes back here.
  function followHistory(surface) {
    const isCovered = () => !surface.querySelector("tn-workshop");
    let wasCovered = false;
    surface.addEventListener("tn-painted", () => {
      const hasEntry = history.state?.overWorkshop;
      if (isCovered() && !hasEntry) history.pushState({ ...history.state, overWorkshop: true }, "");
      else if (wasCovered && !isCovered() && hasEntry) history.back();
      wasCovered = isCovered();
    });
    addEventListener("popstate", () => {
      if (!surface.isConnected) return;
      if (isCovered() && !history.state?.overWorkshop)
        surface.dispatchEvent(new CustomEvent("tn-send", { detail: { click: "back" } }));
      else if (!isCovered() && /[?&](game|seat)=/.test(location.search) && history.state?.overWorkshop)
        location.reload(); // Forward, to a game.
    });
  }

  customElements.define(
    "tn-workshop",
    class extends HTMLElement {
      static observedAttributes = ["data-showing"];

      // Python draws the report's sections open, but one that the visitor has closed stays so.
      #closed = new Set();
      #closeAgain = () => this.#closed.forEach((section) => (section.open = false));

      constructor() {
        super();
        this.addEventListener("click", ({ target }) => {
          const section = target.closest(".tn-report summary")?.parentElement;
          if (section) this.#closed[section.open ? "add" : "delete"](section);
        });
      }

      disconnectedCallback() {
        removeEventListener("tn-painted", this.#closeAgain);
      }

      connectedCallback() {
        addEventListener("tn-painted", this.#closeAgain);
        const surface = this.closest(".tn-surface");
        if (!surface || !("page" in document.body.dataset) || followed.has(surface)) return;
        followed.add(surface);
        followHistory(surface);
      }

      // Another pane opens at its top, however far the last one was scrolled.
      attributeChangedCallback(_, before) {
        if (before === null) return;
        const [header, panes] = ["header", ".tn-panes"].map((part) => this.querySelector(part).getBoundingClientRect());
        if (panes.top < header.bottom - 1) this.querySelector(".tn-panes").scrollIntoView();
      }
    },
  );
}
