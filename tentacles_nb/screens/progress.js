// The visitor's progress, kept in their browser, and the elements that show it.
//
// Format 2 is {"version": 2, "stars": {"reef/swap": 3}, "accepted": ["a game's name"]} with:
//   work   by exercise: its `title`, the `tries` and the `help` that it took, the last `wrong`
//          answers, and the `most` stars that it can still earn
//   shown  the puzzles whose answers were given away
//   seen   by sitting, how many of its deeds are recorded, so that none counts twice
//   reset  by game, when its progress was last forgotten
// Format 1 has `stars`, `accepted` and `shown` alone.
window.tentaclesProgress ??= (() => {
  const KEY = "tentacles-nb.progress";
  const VERSION = 2;
  const HELPS = ["", "hint", "solution"];
  const [WRONG_KEPT, SITTINGS_KEPT] = [3, 400];
  let unsaved; // Where storage is blocked or full, the page remembers for as long as it is open.
  let skew = 0; // How far this clock is ahead of Python's.

  const entries = (table) => (table && typeof table === "object" ? Object.entries(table) : []);
  const keep = (table, test) => Object.fromEntries(entries(table).filter(([key, value]) => test(key, value)));
  const isStars = (count) => [1, 2, 3].includes(count);

  const workOf = (given) => ({
    title: String(given?.title ?? "").slice(0, 200),
    tries: Number.isInteger(given?.tries) && given.tries > 0 ? given.tries : 0,
    help: HELPS.includes(given?.help) ? given.help : "",
    most: isStars(given?.most) ? given.most : 3,
    wrong: Array.isArray(given?.wrong) ? given.wrong.slice(-WRONG_KEPT).map((each) => String(each).slice(0, 200)) : [],
  });

  // The stars and the work of stored progress or of a results file, whatever it holds.
  function earnedIn(data) {
    const stars = keep(data?.stars, (_, count) => isStars(count));
    // Format 1 kept no help, but nothing else costs a task in numbers or in code a star.
    const helped = entries(stars).filter(([id, count]) => count < 3 && /\/(code|by-hand)\//.test(id));
    const work = data?.work ? entries(data.work) : helped.map(([id, most]) => [id, { most, help: HELPS[3 - most] }]);
    return { stars, work: Object.fromEntries(work.map(([id, each]) => [id, workOf(each)])) };
  }

  function read() {
    let data = null;
    try {
      data = JSON.parse(unsaved ?? localStorage.getItem(KEY));
    } catch {
      // Damaged progress counts as none.
    }
    return {
      ...(data?.version > VERSION ? data : { version: VERSION }),
      ...earnedIn(data),
      accepted: Array.isArray(data?.accepted) ? data.accepted : [],
      shown: Array.isArray(data?.shown) ? data.shown : undefined,
      seen: keep(data?.seen, () => true),
      reset: keep(data?.reset, () => true),
    };
  }

  // Reading afresh for each change keeps what other tabs have saved.
  function change(edit) {
    const data = read();
    edit(data);
    try {
      localStorage.setItem(KEY, JSON.stringify(data));
      unsaved = undefined;
    } catch {
      unsaved = JSON.stringify(data);
    }
    show();
  }

  // `more` is a deed, or the same exercise's work from elsewhere.
  function add(data, id, more, tries) {
    const before = workOf(data.work[id]);
    data.work[id] = workOf({
      title: more.title || before.title,
      tries,
      help: HELPS[Math.max(HELPS.indexOf(before.help), HELPS.indexOf(more.help))],
      most: Math.min(before.most, more.most),
      wrong: [...before.wrong.filter((each) => !more.wrong.includes(each)), ...more.wrong],
    });
  }

  function award(data, id, stars) {
    if (stars) data.stars[id] = Math.max(stars, data.stars[id] ?? 0);
  }

  function merge(data, { stars, work }) {
    for (const [id, each] of entries(work)) add(data, id, each, Math.max(each.tries, data.work[id]?.tries ?? 0));
    for (const [id, count] of entries(stars)) award(data, id, count);
  }

  function forget(data, prefix) {
    const stays = (id) => !id.startsWith(prefix);
    Object.assign(data, { stars: keep(data.stars, stays), work: keep(data.work, stays), shown: data.shown?.filter(stays) });
    data.reset[prefix] = Date.now();
  }

  // What course/effort.py draws. A notebook may draw the same deeds again, or only much later.
  function record(element, { seen, reset }) {
    const { id, title, sitting, deeds } = JSON.parse(element.dataset.deeds);
    const since = Math.max(0, ...Object.values(keep(reset, (prefix) => id.startsWith(prefix))));
    const fresh = deeds.filter(({ number, at }) => number > (seen[`s${sitting}`] ?? 0) && at * 1000 + skew > since);
    if (!fresh.length) return false;
    change((data) => {
      data.seen = Object.fromEntries([...entries(data.seen).slice(1 - SITTINGS_KEPT), [`s${sitting}`, fresh.at(-1).number]]);
      for (const deed of fresh) {
        const { tries } = workOf(data.work[id]);
        if (data.stars[id] === 3) break; // The rest is practice.
        add(data, id, { wrong: [], ...deed, title }, tries + (data.stars[id] ? 0 : (deed.tries ?? 0)));
        award(data, id, Math.min(deed.stars ?? 0, data.work[id].most));
      }
    });
    return true;
  }

  const told = new WeakMap();
  function remind(element, work) {
    const { help, most } = workOf(work[JSON.parse(element.dataset.deeds).id]);
    const effort = `${help}:${most}`;
    if (effort === element.dataset.effort) return void told.delete(element);
    if (told.get(element) === effort || !element.closest(".tn-surface[data-open]:not([data-asking], [data-busy])")) return;
    told.set(element, effort);
    element.dispatchEvent(new CustomEvent("tn-edit", { bubbles: true, detail: { effort } }));
  }

  const homes = new Set([document]); // And any shadow root that a surface stands in.
  const all = (name) => [...homes].flatMap((home) => [...home.querySelectorAll(`[data-${name}]`)]);
  const say = (element, words) => element.textContent !== words && (element.textContent = words);

  function show() {
    const { stars, accepted } = read();
    const earned = (ids) => ids.split(" ").filter(Boolean).map((id) => stars[id] ?? 0);
    for (const gate of all("gate")) gate.toggleAttribute("data-accepted", accepted.includes(gate.dataset.gate));
    for (const each of all("best")) {
      const [best] = earned(each.dataset.best);
      say(each, "★".repeat(best) + "☆".repeat(3 - best));
      each.ariaLabel = `${best} of 3 stars`;
    }
    for (const each of all("done")) each.toggleAttribute("data-is-done", Boolean(each.dataset.done) && earned(each.dataset.done).every(Boolean));
    for (const tally of all("solved")) {
      const each = earned(tally.dataset.solved);
      say(tally, each.every(Boolean) ? "All solved!" : `${each.filter(Boolean).length} solved`);
    }
    // Tasks in code count wherever they can be written, and anywhere once they are solved.
    const writesCode = !("page" in document.body.dataset) || "writesCode" in document.body.dataset;
    for (const tally of all("stars")) {
      const [needed, code] = [tally.dataset.stars, tally.dataset.code ?? ""].map(earned);
      const each = [...needed, ...code.filter((count) => count || writesCode)];
      const sum = each.reduce((a, b) => a + b, 0);
      say(tally, each.length ? `★ ${sum} of ${3 * each.length}` : "");
      tally.dataset.state = !sum ? "new" : (needed.length ? needed : each).every(Boolean) ? "done" : "begun";
    }
    dispatchEvent(new Event("tentacles-progress"));
    queueMicrotask(remindAll);
  }

  function remindAll() {
    const { work } = read();
    for (const element of all("deeds")) remind(element, work);
  }

  function refresh() {
    let data = read();
    for (const element of all("deeds")) if (record(element, data)) data = read();
    show();
  }

  // <tn-stars for="reef/puzzle" earned="2"> saves what was just earned, and `shown` that it can't be.
  // Only a change counts: a board that is merely drawn again mustn't undo a reset.
  class Stars extends HTMLElement {
    static observedAttributes = ["earned", "shown"];

    attributeChangedCallback(name, before, now) {
      if (before === null || !Number(now) || !this.isConnected) return;
      const id = this.getAttribute("for");
      change((data) => {
        if (name === "shown") data.shown = [...new Set([...(data.shown ?? []), id])];
        else if (!data.shown?.includes(id)) award(data, id, Number(now));
      });
    }
  }
  customElements.define("tn-stars", Stars);

  document.addEventListener("click", (event) => {
    const button = event.composedPath()[0].closest?.("[data-accept], [data-cover], [data-reset]");
    const { accept, cover, reset } = button?.dataset ?? {};
    const gate = button?.closest("[data-gate]");
    if (accept) {
      change((data) => (data.accepted = [...new Set([...data.accepted, accept])]));
      gate.querySelector(".tn-behind")?.focus({ preventScroll: true });
    } else if (cover) {
      change((data) => (data.accepted = data.accepted.filter((game) => game !== cover)));
      gate.focus({ preventScroll: true });
    } else if (reset !== undefined && confirm("Forget all your stars? This can't be undone.")) change((data) => forget(data, reset));
  });
  addEventListener("tn-painted", (event) => {
    homes.add(event.composedPath()[0].getRootNode?.() ?? document);
    refresh();
  });
  addEventListener("tn-opening", () => all("deeds").forEach((element) => told.delete(element)));
  addEventListener("tn-message", ({ detail }) => {
    if (detail.answered) queueMicrotask(remindAll);
    if (!detail.clock) return;
    skew = Date.now() - detail.clock * 1000;
    refresh();
  });
  for (const name of ["storage", "pageshow"]) addEventListener(name, show);
  return { read, change, show, earnedIn, merge, forget };
})();
