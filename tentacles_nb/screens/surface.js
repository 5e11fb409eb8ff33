// Shows the HTML that Python sends, animates what changed, and sends clicks back.
// It knows no rules and no secrets: surface.py lists the attributes that it reads.

const TARGET = "[data-click]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE = 5000;
const REST = 900; // Longer than the gap in a slow double press.
const SILENCE = "The game isn't answering. It may be busy. If this message stays, reload the page or run the notebook again.";
const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function make(tag, className, attributes = {}) {
  const element = document.createElement(tag);
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Styles, art and scripts go into the page once, however many boards use them.
function install(assets) {
  const installed = (window.tentaclesAssets ??= new Map());
  for (const [path, source] of Object.entries(JSON.parse(assets))) {
    if (!source || installed.get(path) === source) continue;
    installed.set(path, source);
    const tag = { css: "style", js: "script", svg: "div" }[path.split(".").pop()];
    const holder = make(tag, "tn-asset", { "aria-hidden": "true" });
    holder[tag === "div" ? "innerHTML" : "textContent"] = source;
    document.body.append(holder);
  }
}

// What a tab kept comes before what another did, and blocked storage breaks nothing.
function kept(key, text) {
  try {
    if (text === undefined) return sessionStorage.getItem(key) ?? localStorage.getItem(key);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, text);
  } catch {}
}

function save(name, bytes) {
  const link = make("a", "", { download: name, href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function fieldsOf(form) {
  const inputs = [...form.querySelectorAll("[name]:not([type=radio]:not(:checked))")];
  return Object.fromEntries(inputs.map((i) => [i.name, i.type === "checkbox" && !i.checked ? "" : i.value]));
}

// Changes `live` to match `wanted` in place, so that focus, typing and running animations survive.
function morph(live, wanted, flipped) {
  const olds = [...live.childNodes];
  const news = [...wanted.childNodes];
  news.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) live.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old.nodeName !== fresh.nodeName || old.nodeType !== 1 || old.name !== fresh.name) old.replaceWith(fresh);
    else {
      const [before, after] = [old, fresh].map((node) => node.getAttribute("data-flip"));
      if (before !== null && after !== null && before !== after) flipped.add(old);
      for (const state of ["value", "checked", "selected"]) {
        const held = old.matches(":active, [type=text]:focus");
        if (old.getAttribute(state) !== fresh.getAttribute(state) && !held) old[state] = fresh[state];
      }
      for (const name of old.getAttributeNames())
        if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
      for (const { name, value } of fresh.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      if (!old.hasAttribute("data-own")) morph(old, fresh, flipped);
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
  const root = make("div", "tn-surface", { tabindex: -1, "data-lm-suppress-shortcuts": "true" });
  const stage = make("div", "tn-stage");
  const trouble = make("div", "tn-trouble", { role: "alert" });
  const voice = make("div", "tn-unseen", { "aria-live": "polite" });
  root.append(trouble, stage, voice);
  el.append(root);

  let scene = {};
  let painted = {};
  let queue = [];
  let unanswered = 0;
  let nextFrame, alarm, pulse, waking, press, unsent;
  const question = () => `${scene.screen} ${scene.stamp}`;

  // A second press belongs to the question that the first one answered. So whatever has come under
  // the pointer or the focus since then rests for a moment, or until the pointer moves away.
  function rest() {
    root.querySelector(":is(a, button, summary, label)[aria-disabled]")?.removeAttribute("aria-disabled");
    if (!press || press.until < performance.now()) return;
    const under = press.at ? document.elementFromPoint(...press.at) : document.activeElement;
    const control = root.contains(under) && under.closest("a, button, summary, label");
    if (!control || control.matches("[data-repeat]")) return;
    if (press.question === question() && press.target === control.dataset.click) return;
    control.setAttribute("aria-disabled", "true");
    clearTimeout(waking);
    waking = setTimeout(rest, press.until - performance.now() + 5);
  }

  function onPointerMove({ clientX, clientY }) {
    if (!press?.at || Math.hypot(clientX - press.at[0], clientY - press.at[1]) < 16) return;
    press = null;
    rest();
  }

  function paint([html, motions], moving) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    const target = focused && focused.dataset.click;
    const template = document.createElement("template");
    template.innerHTML = html;
    const flipped = new Set();
    const elsewhere = painted.screen !== scene.screen;
    if (elsewhere) stage.replaceChildren();
    morph(stage, template.content, flipped);
    if (focused && (elsewhere || painted.reader !== scene.reader)) root.focus({ preventScroll: true });
    else if (focused && (!focused.isConnected || focused.dataset.click !== target)) {
      const same = target && stage.querySelector(`[data-click="${CSS.escape(target)}"]`);
      const heir = same || stage.querySelector(".lit.primary") || stage.querySelector(".lit");
      (heir || root).focus({ preventScroll: true });
    }
    if (focused && elsewhere && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    painted = scene;
    setTabStops(stage);
    stage.dispatchEvent(new Event("tn-painted", { bubbles: true }));
    rest();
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
    install(model.get("assets"));
    scene = JSON.parse(model.get("scene"));
    const frames = scene.frames ?? [];
    const atOnce = first || still() || scene.screen !== painted.screen;
    const playing = queue.length > 0;
    queue = atOnce ? frames.slice(-1) : [...queue.slice(0, -1).slice(-8), ...frames];
    if (!first) voice.textContent = scene.announce;
    // A slow answer mustn't arrive just in time for an impatient second press.
    if (press && unanswered) press.until = Math.max(press.until, performance.now() + REST / 3);
    if (!playing || atOnce) advance(!first);
    listen();
  }

  function ask(message, buffers) {
    alarm ??= setTimeout(() => (trouble.textContent = SILENCE), PATIENCE);
    try {
      model.send(message, undefined, buffers);
    } catch {
      trouble.textContent = SILENCE;
    }
  }

  function send(message, buffers) {
    unanswered++;
    trouble.textContent = "";
    root.setAttribute("data-asking", "");
    ask({ ...message, stamp: scene.stamp, screen: scene.screen }, buffers);
  }

  // One question at a time, so that a dragged slider never leaves Python behind.
  function edit(fields) {
    root.setAttribute("data-asking", "");
    if (unanswered) unsent = { ...unsent, ...fields };
    else send({ fields });
  }

  function listen() {
    alarm = void clearTimeout(alarm);
    if (trouble.textContent === SILENCE) trouble.textContent = "";
    clearTimeout(pulse);
    if (scene.waiting) pulse = setTimeout(() => ask({}), PATIENCE);
  }

  function onMessage(message, buffers) {
    listen();
    if (message.trouble) trouble.textContent = message.trouble;
    if (message.keep !== undefined && scene.kept_as) kept(scene.kept_as, message.keep);
    if (message.save && unanswered) save(message.save, buffers[0]); // Only in the view that asked.
    if (!message.answered) return;
    unanswered = Math.max(0, unanswered - 1);
    if (unanswered) return;
    root.removeAttribute("data-asking");
    if (unsent) send({ fields: unsent });
    unsent = null;
  }

  function click(target, at) {
    const form = target.closest("form");
    if (at !== undefined) press = { at, question: question(), target: target.dataset.click, until: performance.now() + REST };
    const fields = { ...unsent, ...(form && fieldsOf(form)) };
    unsent = null;
    send({ click: target.dataset.click, ...(Object.keys(fields).length && { fields }) });
  }

  function skipToEnd() {
    queue = queue.slice(-1);
    advance(false);
  }

  function onClick(event) {
    const control = event.target.closest("a, button, summary, label");
    const meant = control?.dataset.click;
    // A click skips to the end. It counts only if its target stays under the pointer.
    if (queue.length) skipToEnd();
    if (!control) return;
    const gone = !control.isConnected || control.dataset.click !== meant;
    const twice = event.detail > 1 && meant && meant === press?.target && !control.matches("[data-repeat]");
    if (gone || twice || control.hasAttribute("aria-disabled")) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control.matches(".tn-upload")) control.nextElementSibling.click();
    else if (meant) click(control, event.detail ? [event.clientX, event.clientY] : undefined);
  }
  root.addEventListener("click", onClick, true);

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    // JupyterLab would take any plain key as a notebook shortcut, and "d d" deletes the cell.
    event.stopPropagation();
    const key = event.key.toLowerCase();
    const pressing = key === "enter" || key === " ";
    if (event.target.closest("input, select, textarea, [data-own]")) return;
    if (pressing && event.target.closest("a, summary, button:not([data-click])")) return;
    if (queue.length && (pressing || key.length === 1)) skipToEnd();
    const keyed = pressing ? document.activeElement.closest(TARGET) : stage.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (keyed) {
      const again = press?.key === key && press.reader !== scene.reader && press.until > performance.now();
      const resting = again || (pressing && keyed.hasAttribute("aria-disabled"));
      if (keyed.matches("[data-repeat]") || !(event.repeat || resting)) {
        click(keyed, null);
        press = { ...press, key, reader: scene.reader, ...(!pressing && { at: [-1, -1] }) };
      }
    } else if (ARROWS[event.key]) {
      press = null;
      nearest(stage, event.target, ARROWS[event.key])?.focus();
    } else if (key.length > 1) return;
    event.preventDefault();
  });

  root.addEventListener("input", ({ target }) => {
    const words = target.dataset.words && JSON.parse(target.dataset.words)[target.value];
    if (words) target.ariaValueText = target.closest("label").querySelector("b").textContent = words;
    else if (target.type === "range") edit(fieldsOf(target.form));
  });
  root.addEventListener("change", async ({ target }) => {
    const [file] = target.files ?? [];
    if (file) {
      const bytes = await file.slice(0, Number(target.dataset.limit) + 1).arrayBuffer();
      send({ upload: target.dataset.upload, name: file.name }, [bytes]);
      target.value = ""; // So that the same file, once mended, can be chosen again.
    } else if (target.name && target.form && scene.needs_python) edit(fieldsOf(target.form));
  });
  root.addEventListener("tn-edit", (event) => edit(event.detail));
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("focusin", () => setTabStops(stage));
  document.addEventListener("pointermove", onPointerMove);

  const onScene = () => update(false);
  model.on("change:scene", onScene);
  model.on("msg:custom", onMessage);
  update(true);
  const placed = new ResizeObserver(() => stage.dispatchEvent(new Event("tn-painted", { bubbles: true })));
  placed.observe(root); // A widget is drawn before it is put on the page.
  if (scene.needs_python) {
    const before = scene.kept_as && kept(scene.kept_as);
    try {
      model.send({ open: true, ...(before && { kept: before }) });
      unanswered++;
      root.toggleAttribute("data-asking", Boolean(before));
    } catch {
      // A saved page has no kernel, and the first click will say so.
    }
  }
  return () => {
    [nextFrame, alarm, pulse, waking].forEach(clearTimeout);
    placed.disconnect();
    document.removeEventListener("pointermove", onPointerMove);
    model.off("change:scene", onScene);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
