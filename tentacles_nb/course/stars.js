// <tn-stars for="reef/swap" earned="2"> saves what was just earned, and shows the visitor's best.
class Stars extends HTMLElement {
  static observedAttributes = ["earned"];

  connectedCallback() {
    const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    this.stop = progress.watch(({ stars }) => {
      const best = stars[this.getAttribute("for")] ?? 0;
      const drawn = "★".repeat(best) + "☆".repeat(3 - best);
      shadow.innerHTML = `<span role="img" aria-label="${best} of 3 stars">${drawn}</span>`;
    });
  }

  disconnectedCallback() {
    this.stop();
  }

  // Only a change counts: a board that is merely drawn again mustn't undo a reset.
  attributeChangedCallback(name, before, earned) {
    if (before === null || !Number(earned) || !this.isConnected) return;
    const id = this.getAttribute("for");
    progress.change(({ stars }) => (stars[id] = Math.max(Number(earned), stars[id] ?? 0)));
  }
}
if (!customElements.get("tn-stars")) customElements.define("tn-stars", Stars);
