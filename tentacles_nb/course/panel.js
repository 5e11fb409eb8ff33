// Shows HTML made in Python, and fills in what depends on the visitor's progress. See panel.py.
const all = (root, selector) => [...root.querySelectorAll(selector)];

function paint(root, { stars, accepted }) {
  const earned = (element, list) => element.dataset[list].split(" ").map((id) => stars[id] ?? 0);
  for (const gate of all(root, "[data-gate]")) {
    gate.toggleAttribute("data-accepted", accepted.includes(gate.dataset.gate));
  }
  for (const tally of all(root, "[data-stars]")) {
    const each = earned(tally, "stars");
    const sum = each.reduce((a, b) => a + b);
    tally.textContent = `★ ${sum} of ${3 * each.length}`;
    tally.dataset.state = each.every(Boolean) ? "done" : sum ? "begun" : "new";
    tally.style.setProperty("--done", `${(100 * each.filter(Boolean).length) / each.length}%`);
  }
  for (const link of all(root, "[data-go-on]")) {
    const stops = JSON.parse(link.dataset.goOn);
    const next = stops.find((stop) => !stars[stop.id]);
    const begun = stops.some((stop) => stars[stop.id]);
    link.setAttribute("href", next?.href ?? link.dataset.after);
    link.textContent = !begun ? link.dataset.begin : next ? `Go on: ${next.title}` : "All done. Play a game";
  }
}

function act(event, root, model) {
  const target = event.target.closest("[data-accept], [data-cover], [data-reset], a[href]");
  if (!target) return;
  const { accept, cover, reset } = target.dataset;
  const gate = target.closest("[data-gate]");
  if (accept) {
    progress.change((data) => (data.accepted = [...new Set([...data.accepted, accept])]));
    gate.querySelector(".tn-behind :is(a, button)")?.focus({ preventScroll: true });
  } else if (cover) {
    progress.change((data) => (data.accepted = data.accepted.filter((game) => game !== cover)));
    gate.querySelector("[data-accept]").focus({ preventScroll: true });
  } else if (reset) {
    if (confirm("Forget all your stars? This can't be undone.")) progress.change((data) => (data.stars = {}));
  } else {
    followInLab(event, target);
  }
}

// A JupyterLab address stops at the workspace when its notebook is opened from the file browser.
function followInLab(event, link) {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  if (document.body.dataset.voila || !config.treeUrl) return;
  event.preventDefault();
  const here = location.pathname.match(/\/tree\/(.*)/)?.[1] ?? "";
  const there = new URL(link.getAttribute("href"), `${location.origin}/${here}`);
  // JupyterLab runs the command that a clicked element names.
  link.dataset.commandlinkerCommand = "rendermime:handle-local-link";
  link.dataset.commandlinkerArgs = JSON.stringify({ path: decodeURIComponent(there.pathname.slice(1)), id: there.hash });
}

export default {
  render({ model, el }) {
    const draw = () => {
      el.innerHTML = model.get("html");
      paint(el, progress.read());
    };
    const award = () => {
      for (const [id, stars] of Object.entries(model.get("earned"))) {
        progress.change((data) => (data.stars[id] = Math.max(stars, data.stars[id] ?? 0)));
      }
    };
    el.classList.add("tn-course");
    el.addEventListener("click", (event) => act(event, el, model));
    model.on("change:html", draw);
    model.on("change:earned", award);
    draw();
    return progress.watch((data) => paint(el, data));
  },
};
