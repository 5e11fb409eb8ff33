// While the sheets are on the screen, printing prints them alone: by the button, or by Ctrl+P.
if (!customElements.get("rf-printout")) {
  let pressed, copy;
  const restore = () => copy?.remove();

  addEventListener("beforeprint", () => {
    restore();
    const shown = [pressed, ...document.querySelectorAll("rf-printout")].find((each) => each?.offsetParent);
    if (!shown) return;
    copy = Object.assign(document.createElement("div"), { className: "rf-paper" });
    const style = Object.assign(document.createElement("style"), { media: "print", textContent: shown.dataset.style });
    copy.append(style, ...[...shown.querySelectorAll(".rf-sheet")].map((sheet) => sheet.cloneNode(true)));
    document.body.append(copy);
  });
  addEventListener("afterprint", restore);

  customElements.define(
    "rf-printout",
    class extends HTMLElement {
      constructor() {
        super();
        this.addEventListener("click", async ({ target, detail }) => {
          if (!target.closest("[data-print]") || detail > 1 || this.waiting) return;
          this.waiting = true; // For a choice that is still on its way to Python.
          for (let n = 0; n < 100 && this.closest("[data-asking]"); n++) await new Promise((go) => setTimeout(go, 50));
          this.waiting = false;
          pressed = this;
          print();
        });
      }
    },
  );
}
