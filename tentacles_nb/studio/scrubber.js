// The replay viewer's slider, buttons, choice of view and log. See viewer.py.
const STEPS = [
  ["Home", "To the start", "|◂"],
  ["ArrowLeft", "Previous move", "◂ Back"],
  ["ArrowRight", "Next move", "Next ▸"],
  ["End", "To the end", "▸|"],
];

function render({ model, el }) {
  el.classList.add("tn-scrubber");
  el.dataset.lmSuppressShortcuts = "true";
  el.innerHTML = `<div class="tn-scrubber-bar">
      <div class="tn-scrubber-steps"></div>
      <input type="range" min="0" aria-label="Move">
      <span class="tn-scrubber-count"></span>
      <label>Show <select></select></label>
    </div>
    <ol aria-label="The log. Choose a line to go there."></ol>`;
  const [slider, viewers, log] = ["input", "select", "ol"].map((tag) => el.querySelector(tag));

  const set = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  const goTo = (move) => set("at", Math.max(0, Math.min(model.get("last"), move)));
  const aim = (key) => {
    const at = model.get("at");
    const leaps = { ArrowLeft: at - 1, ArrowRight: at + 1, PageUp: at - 10, PageDown: at + 10 };
    const lines = log.contains(document.activeElement) && { ArrowUp: at - 1, ArrowDown: at + 1 };
    return { Home: 0, End: model.get("last"), ...leaps, ...lines }[key];
  };

  for (const [key, label, text] of STEPS) {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", textContent: text, title: label });
    if (text.includes("|")) button.ariaLabel = label;
    button.onclick = () => goTo(aim(key));
    el.querySelector(".tn-scrubber-steps").append(button);
  }
  slider.oninput = () => goTo(slider.valueAsNumber);
  viewers.onchange = () => set("eyes", viewers.value);

  function place() {
    const [at, last] = [model.get("at"), model.get("last")];
    slider.max = last;
    slider.value = at;
    el.querySelector(".tn-scrubber-count").textContent = `Move ${at} of ${last}`;
    const focused = log.contains(document.activeElement);
    for (const line of log.querySelectorAll("button")) {
      const here = Number(line.value) === at;
      line.ariaCurrent = here ? "step" : null;
      line.tabIndex = here ? 0 : -1;
      if (!here) continue;
      if (focused) line.focus({ preventScroll: true });
      const top = line.offsetTop - log.scrollTop;
      if (top < 0 || top + line.offsetHeight > log.clientHeight)
        log.scrollTop = line.offsetTop - (log.clientHeight - line.offsetHeight) / 2;
    }
  }

  function fill() {
    const focused = log.contains(document.activeElement);
    viewers.replaceChildren(...JSON.parse(model.get("viewers")).map(([v, text]) => new Option(text, v)));
    viewers.value = model.get("eyes");
    log.replaceChildren(
      ...JSON.parse(model.get("lines")).map(([move, words]) => {
        const item = document.createElement("li");
        item.innerHTML = '<button type="button"><b></b> <span></span></button>';
        item.firstChild.value = item.querySelector("b").textContent = move;
        item.querySelector("span").textContent = words;
        item.firstChild.onclick = () => goTo(move);
        return item;
      }),
    );
    if (focused) log.querySelector("button")?.focus({ preventScroll: true });
    place();
  }

  // Caught on the way down, before the table or JupyterLab can take the key.
  function onKey(event) {
    const viewer = el.closest(".tn-replay");
    const alone = event.target === document.body && document.querySelector("#page .tn-replay") === viewer;
    if (!viewer || event.ctrlKey || event.metaKey || event.altKey || event.target === viewers) return;
    if (!viewer.contains(event.target) && !(alone && /^Arrow/.test(event.key))) return;
    const move = aim(event.key);
    if (move === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(move);
  }
  window.addEventListener("keydown", onKey, true);

  model.on("change:at change:last", place);
  model.on("change:lines change:viewers change:eyes", fill);
  fill();
  const watcher = new ResizeObserver(place); // The log can't scroll until it is on the page.
  watcher.observe(log);
  return () => {
    watcher.disconnect();
    window.removeEventListener("keydown", onKey, true);
  };
}

export default { render };
