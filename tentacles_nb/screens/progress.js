// The visitor's progress, kept in their browser, and the elements that show it.
// Format 1: {"version": 1, "stars": {"reef/first-offer": 3}, "accepted": ["a game's name"]}
// and, if there are any, "shown": the puzzles whose answers were given away.
window.tentaclesProgress ??= (() => {
  const KEY = "tentacles-nb.progress";
  const VERSION = 1;
  let unsaved; // Where storage is blocked or full, the page remembers for as long as it is open.

  function read() {
    let data = null;
    try {
      data = JSON.parse(unsaved ?? localStorage.getItem(KEY));
    } catch {
      // Damaged progress counts as none.
    }
    const stars = Object.entries(data?.stars ?? {}).filter(([, n]) => [1, 2, 3].includes(n));
    return {
      ...(data?.version > VERSION ? data : { version: VERSION }),
      stars: Object.fromEntries(stars),
      accepted: Array.isArray(data?.accepted) ? data.accepted : [],
      shown: Array.isArray(data?.shown) ? data.shown : undefined,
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

  const all = (name) => [...document.querySelectorAll(`[data-${name}]`)];

  function show() {
    const { stars, accepted } = read();
    const earned = (ids) => ids.split(" ").map((id) => stars[id] ?? 0);
    for (const gate of all("gate")) gate.toggleAttribute("data-accepted", accepted.includes(gate.dataset.gate));
    for (const each of all("best")) {
      const [best] = earned(each.dataset.best);
      each.textContent = "★".repeat(best) + "☆".repeat(3 - best);
      each.ariaLabel = `${best} of 3 stars`;
    }
    for (const each of all("done")) each.toggleAttribute("data-is-done", earned(each.dataset.done).every(Boolean));
    for (const tally of all("solved")) {
      const each = earned(tally.dataset.solved);
      tally.textContent = each.every(Boolean) ? "All solved!" : `${each.filter(Boolean).length} solved`;
    }
    for (const tally of all("stars")) {
      const each = earned(tally.dataset.stars);
      const sum = each.reduce((a, b) => a + b);
      tally.textContent = `★ ${sum} of ${3 * each.length}`;
      tally.dataset.state = each.every(Boolean) ? "done" : sum ? "begun" : "new";
    }
    for (const link of all("go-on")) {
      const stops = JSON.parse(link.dataset.goOn);
      const next = stops.find((stop) => !stars[stop.id]);
      const begun = stops.some((stop) => stars[stop.id]);
      link.setAttribute("href", begun ? (next?.href ?? link.dataset.after) : link.dataset.first);
      link.textContent = !begun ? link.dataset.begin : next ? `Go on: ${next.title}` : "All done. Play a game";
    }
    dispatchEvent(new Event("tentacles-progress"));
  }

  // <tn-stars for="reef/swap" earned="2"> saves what was just earned, and `shown` that it can't be.
  // Only a change counts: a board that is merely drawn again mustn't undo a reset.
  class Stars extends HTMLElement {
    static observedAttributes = ["earned", "shown"];

    attributeChangedCallback(name, before, now) {
      if (before === null || !Number(now) || !this.isConnected) return;
      const id = this.getAttribute("for");
      change((data) => {
        if (name === "shown") data.shown = [...new Set([...(data.shown ?? []), id])];
        else if (!data.shown?.includes(id)) data.stars[id] = Math.max(Number(now), data.stars[id] ?? 0);
      });
    }
  }
  customElements.define("tn-stars", Stars);

  document.addEventListener("click", ({ target }) => {
    const { accept, cover, reset } = target.closest?.("[data-accept], [data-cover], [data-reset]")?.dataset ?? {};
    const gate = (accept || cover) && target.closest("[data-gate]");
    if (accept) {
      change((data) => (data.accepted = [...new Set([...data.accepted, accept])]));
      gate.querySelector(".tn-behind")?.focus({ preventScroll: true });
    } else if (cover) {
      change((data) => (data.accepted = data.accepted.filter((game) => game !== cover)));
      gate.focus({ preventScroll: true });
    } else if (reset !== undefined && confirm("Forget all your stars? This can't be undone.")) {
      const stays = (id) => !id.startsWith(reset);
      change((data) => {
        data.stars = Object.fromEntries(Object.entries(data.stars).filter(([id]) => stays(id)));
        data.shown = data.shown?.filter(stays);
      });
    }
  });
  for (const name of ["storage", "tn-painted", "pageshow"]) addEventListener(name, show);
  return { read, change, show };
})();
