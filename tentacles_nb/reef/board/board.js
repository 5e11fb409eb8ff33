// Answers a touch on the reef before Python does. It works from the drawing alone, and the next
// drawing replaces all that it has changed.
if (!window.tentaclesReef) {
  window.tentaclesReef = true;
  const planned = new WeakMap(); // By table: the spots that the chain has been led on to.
  const dropped = new WeakSet(); // Tables whose next move has been carried out by hand.

  const on = (name, listener) =>
    addEventListener(name, (event) => {
      const source = event.composedPath()[0];
      const table = source.closest(".tn-surface")?.querySelector(".rf-table");
      if (table) listener(table, event.detail, source, event);
    });
  const cellOf = (spot) => [spot.charCodeAt(0) - 97, spot.slice(1) - 1];
  const cardAt = (table, spot) => table.querySelector(`[data-at="${spot}"]`);

  function centre(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  // The chain, with these spots after it, and then a loose tip.
  function showChain(table, spots, tip) {
    const [chain, tally] = [".rf-chain", ".rf-tally"].map((part) => table.querySelector(part));
    if (!chain?.dataset.spots) return;
    const made = chain.dataset.spots.split(" ");
    const more = table.querySelector(".refused") ? [] : spots.filter((spot) => !made.includes(spot));
    const cells = [...made, ...more].map(cellOf);
    const points = [...cells.map(([x, y]) => [x + 0.5, y + 0.5]), ...(tip ? [tip] : [])];
    for (const path of chain.children) path.setAttribute("d", `M${points.join("L")}h0`);
    table.querySelector(".rf-tip")?.setAttribute("opacity", more.length || tip ? 0 : 1);
    for (const card of table.querySelectorAll("[data-chain]")) card.toggleAttribute("data-reached", more.includes(card.dataset.at));
    const worths = more.map((spot) => cardAt(table, spot).dataset.worth);
    const pearls = worths.reduce((sum, worth) => sum + (Number(worth) || 0), Number(tally.dataset.pearls));
    tally.textContent = `+${pearls}${worths.includes(undefined) ? "?" : ""}`;
    tally.style.cssText = `--x:${cells.at(-1)[0]};--y:${cells.at(-1)[1]}`;
  }

  function drawOn(table, { over, point, path }) {
    const grid = table.querySelector(".rf-grid");
    const box = grid.getBoundingClientRect();
    const { width: cols, height: rows } = grid.querySelector(".rf-chain").viewBox.baseVal;
    const parts = [(point[0] - box.left) / box.width, (point[1] - box.top) / box.height];
    if (getComputedStyle(grid).gridAutoFlow === "column") parts.reverse();
    const finger = [parts[0] * cols, parts[1] * rows];
    const from = (card) => cellOf(card.dataset.at).map((at, axis) => finger[axis] - at - 0.5);
    // Only a card's middle counts, so that a finger can cut a corner.
    if (over?.parentElement === grid && Math.hypot(...from(over)) < 0.42) {
      const [dx, dy] = cellOf(over.dataset.at).map((at, axis) => Math.abs(at - cellOf(path.at(-1).dataset.at)[axis]));
      const touches = grid.matches(".diagonals") ? Math.max(dx, dy) === 1 : dx + dy === 1;
      if (path.includes(over)) path.length = path.indexOf(over) + 1;
      else if (touches && over.matches("[data-chain]") && path.at(-1).dataset.worth !== "no") path.push(over);
    }
    const pull = from(path.at(-1));
    const slack = Math.min(1, 0.8 / Math.hypot(...pull));
    const tip = finger.map((at, axis) => at - pull[axis] * (1 - slack));
    showChain(table, path.map((card) => card.dataset.at), tip);
  }

  // An arm that tapers, from its place on the sand to the finger.
  function reach(table, { from, point }) {
    const surface = table.closest(".tn-surface");
    if (!surface.querySelector(".rf-reach")) surface.insertAdjacentHTML("beforeend", '<svg class="rf-reach" aria-hidden="true"></svg>');
    const [origin, base] = [surface, from].map((element) => element.getBoundingClientRect());
    const [x0, y0] = [base.left + base.width / 2 - origin.left, base.bottom - base.height / 4 - origin.top];
    const [x1, y1] = [point[0] - origin.left, point[1] - origin.top];
    const length = Math.hypot(x1 - x0, y1 - y0) || 1;
    const [across, steps] = [[(y0 - y1) / length, (x1 - x0) / length], Math.ceil(length / 6)];
    const spine = Array.from({ length: steps + 1 }, (_, n) => {
      const part = n / steps;
      const sway = Math.sin(part * 2 * Math.PI) * Math.min(length / 12, 22);
      return [x0 + (x1 - x0) * part + across[0] * sway, y0 + (y1 - y0) * part + across[1] * sway, base.width * (0.24 - 0.15 * part)];
    });
    const side = (sign) => spine.map(([x, y, r]) => [x + sign * across[0] * r, y + sign * across[1] * r]);
    const [left, right] = [side(1), side(-1).reverse()];
    const outline = `M${left.join("L")}A1 1 0 0 0 ${right.join("L")}A1 1 0 0 0 ${left[0]}`;
    const suckers = spine.filter((_, n) => n % 3 === 1).map(([x, y, r]) => `<circle cx="${x}" cy="${y}" r="${r * 0.4}"/>`);
    surface.querySelector(".rf-reach").innerHTML = `<path d="${outline}" fill="${from.firstChild.getAttribute("color")}"/>${suckers.join("")}`;
  }

  on("tn-drag", (table, drag, source, event) => {
    if (source.matches("[data-draw]")) drawOn(table, drag);
    else if (source.matches(".rf-tentacle")) {
      event.preventDefault();
      reach(table, drag);
    }
  });

  on("tn-drop", (table, { path }, surface) => {
    surface.querySelector(".rf-reach")?.remove();
    const [from, onto] = path;
    if (!from?.dataset.drag) {
      planned.set(table, path.map((card) => card.dataset.at));
      showChain(table, planned.get(table));
    } else if (from.matches(".rf-tentacle")) {
      if (!onto.dataset.at) return;
      onto.appendChild(from.firstChild.cloneNode(true)).setAttribute("class", "rf-aim");
      for (const piece of path) piece.setAttribute("data-pressed", "");
    } else if (onto.dataset.drop.includes(from.dataset.drag) && !table.querySelector(".rf-chain")) {
      const [[x0, y0], [x1, y1]] = path.map(centre);
      from.style.translate = `${x1 - x0}px ${y1 - y0}px`;
      onto.style.translate = `${x0 - x1}px ${y0 - y1}px`;
      dropped.add(table);
    }
  });

  on("tn-press", (table, _, control) => {
    if (!control.matches(planned.get(table)?.length ? "[data-chain]" : ".lit[data-chain]")) return;
    planned.set(table, [...(planned.get(table) ?? []), control.dataset.at]);
    showChain(table, planned.get(table));
  });

  on("tn-painted", (table, painted) => {
    // A reef that outgrows the window must leave a finger free to pan it.
    const box = table.matches(".vast") && table.querySelector(".rf-grid").getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    table.closest(".tn-surface").toggleAttribute("data-panned", box && (box.width > clientWidth || box.height > 0.8 * clientHeight));
    if (!painted) return;
    if (dropped.delete(table)) for (const motion of painted.motions) motion[0] = motion[1];
    if (painted.pending.length || painted.more) showChain(table, planned.get(table) ?? []);
    else planned.delete(table);
  });

  // A touch that came too late is answered with no drawing.
  on("tn-settled", (table, _, surface) => {
    if (surface.hasAttribute("data-busy")) return;
    if (planned.delete(table)) showChain(table, []);
    if (dropped.delete(table)) for (const card of table.querySelectorAll(".rf-spot")) card.style.translate = "";
  });
}
