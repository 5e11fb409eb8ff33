// Shows the HTML that a session sends, animates what changed, and sends clicks back. It knows no
// rules and no secrets, nor what carries its messages: a host calls `mount`.
//
// The attributes that it reads: `data-click`, a target; `data-key`, a key that clicks it;
// `data-repeat`, a target that is meant to be pressed again and again; `data-group`, a container
// that is one tab stop; `data-flip`, a value whose change turns the element over; `data-at`, see
// `Motion`; `data-own`, an element whose script looks after its inside; `data-chain`, a target that
// may be tapped before the last tap's answer has come; `data-opens`, a button that unfolds the element
// whose `data-opened-by` is the same; `data-reveal`, an element that is scrolled to when its value is new,
// unless it is inside `data-steady`.
// It sets `data-pressed` on a target until Python has answered, so that styles can answer at once.
//
// It sends `open` (with what the browser `stored`, and the `game` that was on), `click`, `drag`, `fields`
// and `upload`. It is sent `scene`, `answered`, `trouble`, `store`, `game` and `save`.
// Other scripts hear `tn-opening`, `tn-press`, `tn-message`, `tn-painted` and `tn-settled`,
// and may raise `tn-edit` and `tn-send`.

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

// Styles, art and scripts go into the page once, however many boards use them. A shadow root, as
// marimo draws a widget in, needs the styles and the art for itself.
export function install(assets, home = document) {
  const installed = (home.tentaclesAssets ??= new Map());
  if (home !== document) install(assets);
  for (const [path, source] of Object.entries(assets)) {
    const tag = { css: "style", js: "script", svg: "div" }[path.split(".").pop()];
    if (installed.get(path) === source || (tag === "script" && home !== document)) continue;
    installed.set(path, source);
    const holder = make(tag, "tn-asset", { "aria-hidden": "true" });
    holder[tag === "div" ? "innerHTML" : "textContent"] = source;
    (home.body ?? home).append(holder);
  }
}

const homeOf = (element) => (element.isConnected ? element.getRootNode() : document);
const tell = (element, name, detail) => element.dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, detail }));

// The letter or digit that a key stands for. On a layout with other letters, its place decides.
function keyOf({ key, code }) {
  const placed = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (placed && !/^[a-z0-9]$/i.test(key) ? placed : key).toLowerCase();
}

// What a tab stored comes before what another did.
function stored(key, text) {
  try {
    if (text === undefined) return sessionStorage.getItem(key) ?? localStorage.getItem(key);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, text);
  } catch {
    // Blocked storage breaks nothing.
  }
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
        if (old.getAttribute(name) !== value && !(name === "aria-expanded" && old.dataset.opens)) old.setAttribute(name, value);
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

const bringIntoView = (element) => element?.scrollIntoView({ block: "nearest", behavior: still() ? "auto" : "smooth" });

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
      targets.find((target) => target === homeOf(root).activeElement) ??
      targets.find((target) => target.classList.contains("lit")) ??
      targets[0];
    for (const target of targets) if ((target === stop) !== (target.tabIndex === 0)) target.tabIndex = target === stop ? 0 : -1;
  }
}

// Draws `first` in `el`. `post(message, file)` leads to the session, whose messages go to `receive`.
export function mount(el, first, post) {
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
  let pressed = []; // For each unanswered message, the target that it clicks.
  let chained = []; // Taps that wait for the question that they are meant for.
  let revealed = [];
  let nextFrame, alarm, pulse, waking, press, unsent;
  const named = (target) => target && stage.querySelector(`[data-click="${CSS.escape(target)}"]`);
  const question = () => `${scene.screen} ${scene.stamp}`;

  // A second press belongs to the question that the first one answered. So whatever has come under
  // the pointer or the focus since then rests for a moment, or until the pointer moves away.
  function rest() {
    root.querySelector(":is(a, button, summary, label)[aria-disabled]")?.removeAttribute("aria-disabled");
    if (!press || press.until < performance.now()) return;
    const under = press.at ? homeOf(root).elementFromPoint(...press.at) : homeOf(root).activeElement;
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
    const focused = root.contains(homeOf(root).activeElement) && homeOf(root).activeElement;
    const target = focused && focused.dataset.click;
    const template = document.createElement("template");
    template.innerHTML = html;
    // As most of them are already, so that a card that hasn't changed is left alone.
    for (const each of template.content.querySelectorAll(`[data-group] ${TARGET}`)) each.tabIndex = -1;
    const flipped = new Set();
    const elsewhere = painted.screen !== scene.screen;
    if (elsewhere) stage.replaceChildren();
    morph(stage, template.content, flipped);
    if (focused && (elsewhere || painted.reader !== scene.reader)) root.focus({ preventScroll: true });
    else if (focused && (!focused.isConnected || focused.dataset.click !== target)) {
      const heir = named(target) || stage.querySelector(".lit.primary") || stage.querySelector(".lit");
      (heir || root).focus({ preventScroll: true });
    }
    if (focused && elsewhere && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    painted = scene;
    root.dataset.stamp = question();
    setTabStops(stage);
    // This frame answers the oldest press. The later ones still show as pressed.
    const pending = [...pressed.slice(1), ...chained].filter(Boolean);
    for (const each of pending) named(each)?.setAttribute("data-pressed", "");
    tell(stage, "tn-painted", { pending, motions, more: queue.length > 0 });
    reveal(moving && !elsewhere);
    rest();
    if (moving && !still()) animate(root, motions, flipped);
  }

  function reveal(scrolling) {
    const all = [...stage.querySelectorAll("[data-reveal]:not([data-steady] *)")];
    if (scrolling) bringIntoView(all.find((each) => !revealed.includes(each.dataset.reveal)));
    revealed = all.map((each) => each.dataset.reveal);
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

  function update(next, first) {
    scene = next;
    root.toggleAttribute("data-waiting", Boolean(scene.waiting));
    const frames = scene.frames ?? [];
    const atOnce = first || (still() && !scene.stepped) || scene.screen !== painted.screen;
    const playing = queue.length > 0;
    queue = atOnce ? frames.slice(-1) : [...queue.slice(0, -1).slice(-8), ...frames];
    if (!first) voice.textContent = scene.announce;
    // A slow answer mustn't arrive just in time for an impatient second press.
    if (press && unanswered) press.until = Math.max(press.until, performance.now() + REST / 3);
    if (!playing || atOnce) advance(!first);
    listen();
  }

  function ask(message, file) {
    alarm ??= setTimeout(() => (trouble.textContent = SILENCE), PATIENCE);
    try {
      post(message, file);
    } catch {
      trouble.textContent = SILENCE;
    }
  }

  function send(message, file) {
    unanswered++;
    pressed.push(message.click);
    trouble.textContent = "";
    root.setAttribute("data-asking", "");
    ask({ ...message, stamp: scene.stamp, screen: scene.screen }, file);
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

  function receive(message, file) {
    if (message.scene) return update(message.scene, false);
    listen();
    tell(root, "tn-message", message);
    if (message.trouble) trouble.textContent = message.trouble;
    if (message.store !== undefined && scene.storage_key) stored(scene.storage_key, message.store);
    if (message.save && unanswered) save(message.save, file); // Only in the view that asked.
    if (!message.answered) return;
    unanswered = Math.max(0, unanswered - 1);
    pressed.shift();
    if (unanswered) return;
    for (const each of stage.querySelectorAll("[data-pressed]")) each.removeAttribute("data-pressed");
    const next = named(chained.shift());
    if (next?.matches(".lit[data-chain]")) return click(next);
    chained = [];
    tell(root, "tn-settled");
    root.removeAttribute("data-asking");
    root.removeAttribute("data-reopening");
    root.setAttribute("data-open", "");
    if (unsent) send({ fields: unsent });
    unsent = null;
  }

  function click(target, at) {
    const form = target.closest("form");
    if (at !== undefined) press = { at, question: question(), target: target.dataset.click, until: performance.now() + REST };
    target.setAttribute("data-pressed", "");
    tell(target, "tn-press");
    if (unanswered && target.matches("[data-chain]")) return void chained.push(target.dataset.click);
    const fields = { ...unsent, ...(form && fieldsOf(form)) };
    unsent = null;
    send({ click: target.dataset.click, ...(Object.keys(fields).length && { fields }) });
  }

  function skipToEnd() {
    queue = queue.slice(-1);
    advance(false);
  }

  function unfold(control) {
    const panel = stage.querySelector(`[data-opened-by="${control.dataset.opens}"]`);
    control.ariaExpanded = panel.toggleAttribute("open");
    if (!panel.hasAttribute("open")) return;
    panel.focus({ preventScroll: true });
    bringIntoView(panel);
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
    else if (control.dataset.opens) unfold(control);
    else if (meant) click(control, event.detail ? [event.clientX, event.clientY] : undefined);
  }
  root.addEventListener("click", onClick, true);

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    // JupyterLab would take any plain key as a notebook shortcut, and "d d" deletes the cell.
    event.stopPropagation();
    const key = keyOf(event);
    const pressing = key === "enter" || key === " ";
    if (event.target.closest("input, select, textarea, [data-own]")) return;
    if (pressing && event.target.closest("a, summary, button:not([data-click])")) return;
    if (queue.length && (pressing || key.length === 1)) skipToEnd();
    const keyed = pressing ? homeOf(root).activeElement.closest(TARGET) : stage.querySelector(`[data-key="${CSS.escape(key)}"]`);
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
      send({ upload: target.dataset.upload, name: file.name }, bytes);
      target.value = ""; // So that the same file, once mended, can be chosen again.
    } else if (target.name && target.form && scene.needs_python) edit(fieldsOf(target.form));
  });
  root.addEventListener("tn-edit", (event) => edit(event.detail));
  root.addEventListener("tn-send", (event) => send(event.detail));
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("focusin", () => setTabStops(stage));
  document.addEventListener("pointermove", onPointerMove);
  document.addEventListener("scroll", rest, { capture: true, passive: true });

  update(first, true);
  const placed = new ResizeObserver(() => tell(stage, "tn-painted"));
  placed.observe(root);

  // A host that has lost its session calls this again, once it has a new one.
  function open() {
    const message = { open: true, stored: scene.storage_key ? stored(scene.storage_key) : null };
    tell(root, "tn-opening", { message, scene });
    [unanswered, unsent, pressed, chained] = [1, null, [null], []];
    const hasGame = Object.keys(message.game ?? {}).length > 0;
    root.toggleAttribute("data-asking", Boolean(message.stored) || hasGame);
    root.toggleAttribute("data-reopening", hasGame);
    try {
      post(message);
    } catch {
      pressed = [];
      unanswered = 0; // A saved page has no kernel, and the first click will say so.
      root.removeAttribute("data-reopening");
    }
  }

  function close() {
    [nextFrame, alarm, pulse, waking].forEach(clearTimeout);
    placed.disconnect();
    document.removeEventListener("pointermove", onPointerMove);
    document.removeEventListener("scroll", rest, true);
  }

  if (!scene.needs_python) root.setAttribute("data-open", "");
  return { receive, open: () => scene.needs_python && open(), close };
}

// The host that anywidget is.
function render({ model, el }) {
  const scene = () => {
    install(JSON.parse(model.get("assets")), homeOf(el));
    return JSON.parse(model.get("scene"));
  };
  const surface = mount(el, scene(), (message, file) => model.send(message, undefined, file && [file]));
  const onScene = () => surface.receive({ scene: scene() });
  const onMessage = (message, files) => surface.receive(message, files?.[0]);
  model.on("change:scene", onScene);
  model.on("msg:custom", onMessage);
  // A widget is drawn before it is put on the page, and only then can it be told where it is.
  const placed = new ResizeObserver(() => {
    if (!el.isConnected) return;
    placed.disconnect();
    scene();
    surface.open();
  });
  placed.observe(el.lastElementChild);
  return () => {
    placed.disconnect();
    surface.close();
    model.off("change:scene", onScene);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
