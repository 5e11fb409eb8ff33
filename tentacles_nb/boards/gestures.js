// Dragging a board's pieces, and drawing along them. It knows no game: Python is sent the path.
//
// `data-drag="KIND"` can be carried to a target with `data-drop`, which lists the kinds that suit it.
// `data-draw` begins a line. A game's script hears `tn-drag` at each step, with {from, over, point,
// path}, and may change the path or, by preventing the default, draw the piece itself. It hears
// `tn-drop` at the end, with the path that was sent, which is empty if nothing was.
if (!window.tentaclesGestures) {
  window.tentaclesGestures = true;
  const SLOP = 9; // Pixels that a finger wanders in a tap.
  const FLICK = 0.7; // Pixels a millisecond. A drag slows down to aim, and a scroll doesn't.
  let grip = null;
  let dropped = false;

  const tell = (element, name, detail) =>
    element.dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, cancelable: true, detail }));
  const suits = (target, kind) => target?.dataset.drop?.split(" ").includes(kind);

  // The copy stands beside the piece, so that it has the same styles.
  function lift({ from }) {
    const ghost = document.createElement("div");
    ghost.className = "tn-ghost";
    ghost.inert = true;
    ghost.style.cssText = `left:${from.offsetLeft}px;top:${from.offsetTop}px;width:${from.offsetWidth}px;height:${from.offsetHeight}px`;
    const copy = ghost.appendChild(from.cloneNode(true));
    for (const name of ["data-click", "data-at", "data-key", "data-lifted"]) copy.removeAttribute(name);
    return from.parentElement.appendChild(ghost);
  }

  function follow({ clientX: x, clientY: y }) {
    const { from, surface, start, kind } = grip;
    const under = surface.getRootNode().elementFromPoint(x, y)?.closest(kind ? "[data-drop]" : "[data-click]");
    const over = surface.contains(under) && !(kind && under === from) ? under : null;
    if (kind) {
      grip.over?.removeAttribute("data-over");
      if (suits(over, kind)) over.setAttribute("data-over", "");
      from.setAttribute("data-lifted", "");
      grip.path = over ? [from, over] : [from];
    }
    grip.over = over;
    grip.left ||= under !== from; // Until then it may yet be a clumsy tap.
    if (tell(from, "tn-drag", { from, over, point: [x, y], path: grip.path }) && kind) {
      if (!grip.ghost?.isConnected) grip.ghost = lift(grip);
      grip.ghost.style.translate = `${x - start.x}px ${y - start.y}px`;
    }
  }

  // Up or down, begun at once and let go at speed: that finger meant to scroll.
  function flicked(end) {
    const { start, trail, touch, began } = grip;
    if (!touch || began - start.time > 250) return false;
    const earlier = trail.findLast(({ time }) => end.timeStamp - time >= 50) ?? start;
    const speed = Math.abs(end.clientY - earlier.y) / (end.timeStamp - earlier.time);
    return speed > FLICK && Math.abs(end.clientY - start.y) > 1.5 * Math.abs(end.clientX - start.x);
  }

  function scroller(element) {
    for (let at = element; at; at = at.parentElement ?? at.getRootNode().host)
      if (at.scrollHeight > at.clientHeight && /auto|scroll/.test(getComputedStyle(at).overflowY)) return at;
    return window;
  }

  function release(path = []) {
    const { from, over, ghost, surface, began, left } = grip;
    grip = null;
    if (began === undefined) return;
    ghost?.remove();
    from.removeAttribute("data-lifted");
    over?.removeAttribute("data-over");
    dropped = left;
    tell(surface, "tn-drop", { path });
    if (path.length) tell(surface, "tn-send", { drag: path.map((element) => element.dataset.click) });
  }

  addEventListener("pointerdown", (event) => {
    if (grip) return release(); // A second finger calls it off.
    dropped = false;
    const from = event.composedPath()[0].closest?.("[data-drag], [data-draw]");
    const surface = from?.closest(".tn-surface");
    if (!surface || event.button || surface.hasAttribute("data-busy")) return;
    const start = { x: event.clientX, y: event.clientY, time: event.timeStamp };
    const { stamp } = surface.dataset;
    grip = { from, surface, start, stamp, kind: from.dataset.drag, path: [from], trail: [], touch: event.pointerType === "touch" };
  }, true);

  addEventListener("pointermove", (event) => {
    if (!grip) return;
    if (grip.began === undefined && Math.hypot(event.clientX - grip.start.x, event.clientY - grip.start.y) < SLOP) return;
    grip.began ??= event.timeStamp;
    grip.trail.push({ y: event.clientY, time: event.timeStamp });
    follow(event);
  }, true);

  addEventListener("pointerup", (event) => {
    if (!grip) return;
    const { path, surface, start, began, over, kind } = grip;
    if (began !== undefined && flicked(event)) {
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      scroller(surface).scrollBy({ top: 2 * (start.y - event.clientY), behavior: calm ? "auto" : "smooth" });
      return release();
    }
    // A line that is let go off the pieces is called off, as a piece that is dropped there is.
    release(path.length > 1 && (kind || over) ? path : []);
  }, true);

  addEventListener("pointercancel", () => grip && release(), true);
  addEventListener("keydown", ({ key }) => grip && key === "Escape" && release(), true);
  // The question may change under a finger that is still on its way.
  addEventListener("tn-painted", () => {
    if (grip && (!grip.from.isConnected || grip.surface.dataset.stamp !== grip.stamp)) release();
  });
  // The click that ends a drag is no tap.
  addEventListener("click", (event) => {
    if (dropped && event.detail) event.stopPropagation();
    dropped = false;
  }, true);
}
