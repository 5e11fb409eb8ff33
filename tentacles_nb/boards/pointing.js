// Draws what words alone can't say. `data-points="NAME"` leads a trail of bubbles from its element
// to the piece with that `data-at`. `data-demo="TARGET TARGET ..."` shows a drag along those targets.
if (!window.tentaclesPointing) {
  window.tentaclesPointing = true;

  function add(layer, className, style) {
    const element = layer.appendChild(document.createElement("i"));
    element.className = className;
    for (const [name, pixels] of Object.entries(style)) element.style[name] = `${pixels}px`;
    return element;
  }

  // It leaves out what would lie on the `words`.
  function trail(layer, [x0, y0], [x1, y1], words) {
    const count = Math.floor(Math.hypot(x1 - x0, y1 - y0) / 15);
    for (let n = 1; n <= count; n++) {
      const part = n / (count + 1);
      const [left, top] = [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part];
      if (!words || `${nearest(words, [left, top])}` !== `${[left, top]}`) add(layer, "tn-dot", { left, top, width: 9 - 3 * part });
    }
  }

  const middle = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
  const nearest = ({ left, top, width, height }, [x, y]) => [
    Math.min(Math.max(x, left), left + width),
    Math.min(Math.max(y, top), top + height),
  ];

  // Within the surface, and as if nothing were on the move.
  function boxOf(element) {
    const box = { left: 0, top: 0, width: element.offsetWidth, height: element.offsetHeight };
    for (let at = element; !at.matches(".tn-surface"); at = at.offsetParent) {
      box.left += at.offsetLeft;
      box.top += at.offsetTop;
    }
    return box;
  }

  function demonstrate(layer, boxes, words) {
    const stops = boxes.map(middle);
    stops.slice(1).forEach((stop, n) => trail(layer, stops[n], stop, words));
    const finger = add(layer, "tn-finger", {});
    const at = ([x, y], opacity, scale) => ({ translate: `${x}px ${y}px`, opacity, scale });
    const [first, last] = [stops[0], stops.at(-1)];
    finger.style.translate = at(last).translate;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const steps = [at(first, 0, 1.6), at(first, 1, 1), ...stops.map((stop) => at(stop, 1, 1)), at(last, 1, 1), at(last, 0, 1.6)];
    finger.animate(steps.map((step) => ({ ...step, easing: "ease-in-out" })), { duration: 480 * steps.length, iterations: Infinity });
  }

  // A finger that is under way needs no showing.
  for (const [name, hidden] of [["tn-drag", true], ["tn-drop", false]])
    addEventListener(name, (event) => event.composedPath()[0].closest(".tn-surface").querySelector(".tn-pointing")?.toggleAttribute("hidden", hidden));

  addEventListener("tn-painted", (event) => {
    const stage = event.composedPath()[0];
    const surface = stage.parentElement;
    surface.querySelector(":scope > .tn-pointing")?.remove();
    const [words, demo] = ["[data-points]", "[data-demo]"].map((selector) => stage.querySelector(selector));
    if (!(words || demo) || !stage.offsetParent) return;
    const find = (name, value) => stage.querySelector(`[data-${name}="${CSS.escape(value)}"]`);
    const layer = Object.assign(document.createElement("div"), { className: "tn-pointing", inert: true });
    const piece = words && (find("at", words.dataset.points) ?? find("click", words.dataset.points));
    const path = demo?.dataset.demo.split(" ").map((target) => find("click", target));
    const bar = stage.querySelector(".tn-table .tn-bar");
    if (path?.every((each) => each?.offsetParent)) demonstrate(layer, path.map(boxOf), bar?.offsetParent && boxOf(bar));
    if (piece?.offsetParent) {
      const box = boxOf(piece);
      const start = nearest(boxOf(words), middle(box));
      add(layer, "tn-ring", box);
      if (!path) trail(layer, start, nearest(box, start));
    }
    surface.append(layer);
  });
}
