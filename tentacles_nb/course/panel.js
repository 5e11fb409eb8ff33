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
  }
  for (const link of all(root, "[data-go-on]")) {
    const stops = JSON.parse(link.dataset.goOn);
    const next = stops.find((stop) => !stars[stop.id]);
    const begun = stops.some((stop) => stars[stop.id]);
    link.setAttribute("href", begun ? (next?.href ?? link.dataset.after) : link.dataset.first);
    link.textContent = !begun ? link.dataset.begin : next ? `Go on: ${next.title}` : "All done. Play a game";
  }
}

function act(event) {
  const target = event.target.closest("[data-accept], [data-cover], [data-reset]");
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
  }
}

export default {
  render({ model, el }) {
    el.classList.add("tn-course");
    el.innerHTML = model.get("html");
    el.addEventListener("click", act);
    return progress.watch((data) => paint(el, data));
  },
};
