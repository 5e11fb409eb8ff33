// Sends the positions of the controls to Python, one question at a time, and shows its answer.
function render({ model, el }) {
  el.classList.add("tn-study");
  const form = el.appendChild(document.createElement("form"));
  const content = el.appendChild(document.createElement("div"));
  form.innerHTML = model.get("form");
  form.hidden = !form.innerHTML;
  content.setAttribute("aria-live", "polite");
  let stale = false;

  const draw = () => (content.innerHTML = model.get("content"));
  const ask = () => {
    stale = content.ariaBusy === "true";
    if (stale) return;
    content.ariaBusy = "true";
    model.send(Object.fromEntries(new FormData(form)));
  };
  const answered = () => {
    content.ariaBusy = "false";
    if (stale) ask();
  };

  form.addEventListener("input", ({ target }) => {
    if (target.type !== "range") return;
    const words = JSON.parse(target.dataset.words)[target.value];
    target.ariaValueText = target.closest("label").querySelector("b").textContent = words;
  });
  form.addEventListener("change", () => form.querySelector("button") || ask());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask();
  });
  // JupyterLab would take the keys for its own shortcuts.
  form.dataset.lmSuppressShortcuts = "true";
  form.addEventListener("keydown", (event) => event.stopPropagation());

  model.on("change:content", draw);
  model.on("msg:custom", answered);
  draw();
  return () => {
    model.off("change:content", draw);
    model.off("msg:custom", answered);
  };
}

export default { render };
