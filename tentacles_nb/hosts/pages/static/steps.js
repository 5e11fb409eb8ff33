// A lesson shows one step at a time. The address names it, and the browser remembers it.
// All that it does lasts as long as its <page-steps> is in the document.
if (!customElements.get("page-steps")) {
  const anchorOf = (link) => decodeURIComponent(link.hash.slice(1));

  class Steps extends HTMLElement {
    connectedCallback() {
      this.key = `tentacles-nb.step.1.${location.pathname.split("/").slice(-2).join("/")}`;
      this.list = this.querySelector("nav");
      this.links = [...this.list.querySelectorAll("a")];
      // A style, since the steps themselves may still be on their way.
      this.hiding = this.appendChild(document.createElement("style"));
      this.leaving = new AbortController();
      const { signal } = this.leaving;
      addEventListener("click", (event) => this.clicked(event), { capture: true, signal });
      addEventListener("pointermove", (event) => this.isWhereItStepped(event) || (this.stepped = null), { signal });
      addEventListener("hashchange", () => this.arrive(), { signal });
      window.tentaclesProgress.show();
      this.show();
    }

    disconnectedCallback() {
      this.leaving.abort();
    }

    remembered(anchor) {
      try {
        return anchor ? localStorage.setItem(this.key, anchor) : localStorage.getItem(this.key);
      } catch {
        // Blocked storage breaks nothing.
      }
    }

    unsolved() {
      const { stars } = window.tentaclesProgress.read();
      return this.links.find((link) => link.dataset.done && !stars[link.dataset.done]);
    }

    // Where they were, unless they had reached the end, or come for the game that the address names.
    current() {
      const { links } = this;
      const named = links.find((link) => link.hash === location.hash);
      if (named || /[?&](seat|game)=/.test(location.search)) return named ?? links[0];
      return links.slice(0, -1).find((link) => anchorOf(link) === this.remembered()) ?? this.unsolved() ?? links[0];
    }

    show() {
      const [here, { links }] = [this.current(), this];
      const number = links.indexOf(here);
      if (here.hash !== location.hash) history.replaceState(history.state, "", here.hash);
      this.hiding.textContent = `.page-step:not([data-step="${CSS.escape(anchorOf(here))}"]) { display: none !important }`;
      for (const link of links) link.ariaCurrent = link === here ? "step" : null;
      for (const [way, link] of [["prev", links[number - 1]], ["next", links[number + 1]]]) {
        const arrow = this.querySelector(`[rel=${way}]`);
        arrow.setAttribute("href", (link ?? here).hash);
        arrow.style.visibility = link ? "" : "hidden";
      }
      this.querySelector("button span").textContent = links[number + 1] ? `Step ${number + 1} of ${links.length - 1}` : "The end";
      this.querySelectorAll("button i").forEach((dash, n) => dash.classList.toggle("here", n === number));
      this.remembered(anchorOf(here));
    }

    arrive() {
      this.show();
      [...document.querySelectorAll(".page-step")].find((step) => step.offsetParent)?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }

    isWhereItStepped({ x, y }) {
      return this.stepped && Math.hypot(x - this.stepped.x, y - this.stepped.y) < 16;
    }

    clicked(event) {
      // What a step brings under the pointer mustn't take the second half of a double press.
      if (event.detail && this.isWhereItStepped(event) && event.timeStamp - this.stepped.timeStamp < 900) {
        event.preventDefault();
        return event.stopPropagation();
      }
      if (event.target.closest(".page-recap a, #page-step-list:popover-open a")) {
        this.stepped = event;
        this.list.togglePopover(false);
      }
      const onward = event.target.closest("[data-next]:not([aria-disabled]), [data-unsolved]");
      if (!onward) return;
      event.preventDefault();
      this.stepped = event;
      location.hash = (onward.matches("[data-next]") ? this.links[this.links.indexOf(this.current()) + 1] : this.unsolved()).hash;
    }
  }
  customElements.define("page-steps", Steps);

  // On a laptop a step's task stands under its words, so its styles need to know how tall they are.
  const heights = new ResizeObserver((seen) => {
    for (const { target } of seen) target.parentElement?.style.setProperty("--page-words", `${target.offsetHeight}px`);
  });
  class Words extends HTMLElement {
    connectedCallback() {
      heights.observe(this);
    }

    disconnectedCallback() {
      heights.unobserve(this);
    }
  }
  customElements.define("page-words", Words);
}
