// Shows the HTML that Python sends, animates what changed, and sends clicks back.
// It knows no rules and no secrets: surface.py lists the attributes that it reads.

const TARGET = "[data-click]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE = 5000;
const SILENCE =
  "The game isn't answering. It may be busy. If this message stays, its Python kernel has stopped: reload the page, or run the notebook again.";

const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function make(tag, className, attributes = {}) {
  const element = document.createElement(tag);
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Styles and art go into the page once, however many boards use them.
function install(kind, source) {
  const installed = (window.tentaclesInstalled ??= new Set());
  if (!source || installed.has(source)) return;
  installed.add(source);
  const holder = make(kind, "tn-asset", { "aria-hidden": "true" });
  holder[kind === "style" ? "textContent" : "innerHTML"] = source;
  document.body.append(holder);
}

// Changes `live` to match `wanted` in place, so that focus and running animations survive.
function morph(live, wanted, flipped) {
  const olds = [...live.childNodes];
  const news = [...wanted.childNodes];
  news.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) live.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old.nodeName !== fresh.nodeName || old.nodeType !== 1) old.replaceWith(fresh);
    else {
      const [before, after] = [old, fresh].map((node) => node.getAttribute("data-flip"));
      if (before !== null && after !== null && before !== after) flipped.add(old);
      for (const name of old.getAttributeNames())
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of fresh.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      morph(old, fresh, flipped);
    }
  });
  olds.slice(news.length).forEach((node) => node.remove());
}

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

function animate(root, motions, flipped) {
  const at = (name) => root.querySelector(`[data-at="${CSS.escape(name)}"]`);
  // Measure everything first: a running slide moves the element that it is on.
  const trips = motions
    .filter(([start, end]) => at(start) && at(end))
    .map(([start, end, token, count]) => [centre(at(start)), centre(at(end)), at(end), token, count]);
  const origin = trips.length && root.getBoundingClientRect();
  for (const [[x0, y0], [x1, y1], element, token, count] of trips) {
    const timing = { duration: 520, easing: "ease-in-out" };
    if (!token) {
      flipped.delete(element);
      const from = { translate: `${x0 - x1}px ${y0 - y1}px`, zIndex: 5 };
      element.animate([from, { translate: "0 0", zIndex: 5 }], timing);
      continue;
    }
    const place = (x, y) => ({ translate: `${x - origin.left}px ${y - origin.top}px`, opacity: 1 });
    for (let n = 0; n < Math.min(count, 8); n++) {
      const flyer = make("span", "tn-flyer");
      flyer.innerHTML = `<svg aria-hidden="true"><use href="#${CSS.escape(token)}"/></svg>`;
      root.append(flyer);
      const flight = flyer.animate([place(x0, y0), place(x1, y1)], { ...timing, delay: n * 50 });
      flight.onfinish = flight.oncancel = () => flyer.remove();
    }
  }
  const turn = [{ transform: "perspective(400px) rotateY(90deg)" }, { transform: "none" }];
  for (const element of flipped) element.animate(turn, { duration: 280, easing: "ease-out" });
}

function nearest(root, from, [dx, dy]) {
  const [x0, y0] = centre(from);
  let best = null;
  let least = Infinity;
  for (const target of root.querySelectorAll(TARGET)) {
    const [x, y] = centre(target);
    const ahead = (x - x0) * dx + (y - y0) * dy;
    const cost = ahead + 3 * Math.abs((x - x0) * dy + (y - y0) * dx);
    if (ahead > 8 && cost < least && target.offsetParent) [best, least] = [target, cost];
  }
  return best;
}

function setTabStops(root) {
  for (const group of root.querySelectorAll("[data-group]")) {
    const targets = [...group.querySelectorAll(TARGET)];
    const stop =
      targets.find((target) => target === document.activeElement) ??
      targets.find((target) => target.classList.contains("lit")) ??
      targets[0];
    for (const target of targets) target.tabIndex = target === stop ? 0 : -1;
  }
}

function render({ model, el }) {
  install("style", model.get("sheet"));
  install("div", model.get("sprite"));
  const root = make("div", "tn-surface", { tabindex: -1, "data-lm-suppress-shortcuts": "true" });
  const stage = make("div", "tn-stage");
  const trouble = make("div", "tn-trouble", { role: "alert" });
  const voice = make("div", "tn-unseen", { "aria-live": "polite" });
  root.append(trouble, stage, voice);
  el.append(root);

  let scene = {};
  let queue = [];
  let nextFrame, alarm, pulse, stampOfFirstClick;

  function paint([html, motions], moving) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    const target = focused && focused.dataset.click;
    const template = document.createElement("template");
    template.innerHTML = html;
    const flipped = new Set();
    morph(stage, template.content, flipped);
    if (focused && (focused === root || !focused.isConnected || focused.dataset.click !== target)) {
      const same = target && stage.querySelector(`[data-click="${CSS.escape(target)}"]`);
      const heir = same || stage.querySelector(".lit.primary") || stage.querySelector(".lit");
      (heir || root).focus({ preventScroll: true });
    }
    setTabStops(stage);
    if (moving && !still()) animate(root, motions, flipped);
  }

  function advance(moving = true) {
    clearTimeout(nextFrame);
    const frame = queue.shift();
    if (!frame) return;
    paint(frame, moving);
    root.toggleAttribute("data-busy", queue.length > 0);
    if (queue.length) nextFrame = setTimeout(advance, frame[2] * 1000);
    else root.dataset.serial = scene.serial;
  }

  function update(first) {
    scene = JSON.parse(model.get("scene"));
    const frames = scene.frames ?? [];
    const playing = queue.length > 0;
    if (first || still()) queue = frames.slice(-1);
    else queue = [...queue.slice(0, -1).slice(-8), ...frames];
    if (!first) voice.textContent = scene.announce;
    if (!playing || still()) advance(!first);
    answered();
  }

  function ask(message) {
    alarm ??= setTimeout(() => (trouble.textContent = SILENCE), PATIENCE);
    try {
      model.send(message);
    } catch {
      trouble.textContent = SILENCE;
    }
  }

  function answered() {
    alarm = void clearTimeout(alarm);
    root.removeAttribute("data-asking");
    if (trouble.textContent === SILENCE) trouble.textContent = "";
    clearTimeout(pulse);
    if (scene.waiting) pulse = setTimeout(() => ask({}), PATIENCE);
  }

  function onMessage(message) {
    answered();
    if (message.trouble) trouble.textContent = message.trouble;
    if (message.reveal) root.scrollIntoView({ block: "nearest", behavior: still() ? "auto" : "smooth" });
  }

  root.addEventListener("click", (event) => {
    const target = event.target.closest(TARGET);
    if (queue.length) {
      // A click skips to the end. It counts only if its target stays under the pointer.
      const meant = target?.dataset.click;
      queue = queue.slice(-1);
      advance(false);
      if (!target?.isConnected || target.dataset.click !== meant) return;
    }
    if (!target) return;
    // The second half of a double click belongs to the question that the first half answered.
    if (event.detail < 2) stampOfFirstClick = scene.stamp;
    trouble.textContent = "";
    root.setAttribute("data-asking", "");
    ask({ click: target.dataset.click, stamp: stampOfFirstClick });
  });

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    // JupyterLab would take any plain key as a notebook shortcut, and "d d" deletes the cell.
    event.stopPropagation();
    if (event.target.closest("input, select, textarea, summary, a")) return;
    const key = event.key.toLowerCase();
    const chosen = key === "enter" || key === " " ? event.target.closest(TARGET) : null;
    const keyed = chosen ?? stage.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (keyed) {
      if (!event.repeat) keyed.click();
    } else if (ARROWS[event.key]) nearest(stage, event.target, ARROWS[event.key])?.focus();
    else if (key.length > 1) return;
    event.preventDefault();
  });
  root.addEventListener("focusin", () => setTabStops(stage));

  // The ordinary controls beside a board can't tell that the kernel has gone, so ask for them.
  const onOuterClick = (event) => {
    if (!root.contains(event.target) && event.target.closest?.(".tn-board")?.contains(root)) ask({});
  };
  document.addEventListener("click", onOuterClick);

  const onScene = () => update(false);
  model.on("change:scene", onScene);
  model.on("msg:custom", onMessage);
  update(true);
  try {
    model.send({ open: true });
  } catch {
    // A saved page has no kernel, and the first click will say so.
  }

  return () => {
    [nextFrame, alarm, pulse].forEach(clearTimeout);
    document.removeEventListener("click", onOuterClick);
    model.off("change:scene", onScene);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
