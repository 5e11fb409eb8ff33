// The workshop's drafts, as this browser keeps them. The latest is under `key`, and each has an
// entry of its own under `key.ID`. Storage may be blocked or full, and what it holds damaged.
window.TentaclesDrafts ??= class {
  #seen = new Map(); // Each entry's text, when this tab last read or wrote it.

  constructor(key, isDraft, isWorthKeeping) {
    Object.assign(this, { key, isDraft, isWorthKeeping });
  }

  #try(act) {
    try {
      return this.key ? act() : undefined;
    } catch {
      return undefined;
    }
  }

  #entry(id) {
    const entry = this.#try(() => JSON.parse(localStorage.getItem(`${this.key}.${id}`)));
    return this.#try(() => this.isDraft(entry?.text)) ? { id, text: entry.text, at: Number(entry.at) } : undefined;
  }

  // An entry that another tab has changed is left alone, and this one goes on under a new id.
  #write(id, text) {
    const before = this.#entry(id)?.text;
    if (!id || (before && before !== text && before !== this.#seen.get(id)))
      id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
    if (before !== text) localStorage.setItem(`${this.key}.${id}`, JSON.stringify({ at: Date.now(), text }));
    this.#seen.set(id, text);
    return id;
  }

  // Fills a `details` with a button for each entry. A `select` would cut long names off.
  static list(details, title, entries, choose, current) {
    const make = (tag, properties, ...children) => {
      const element = Object.assign(document.createElement(tag), properties);
      element.append(...children);
      return element;
    };
    const buttons = entries.map(({ id, text, at }) => {
      const when = at ? new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
      const onclick = () => {
        details.open = false;
        details.firstChild.focus();
        choose(text);
      };
      const words = [make("b", {}, JSON.parse(text).name || "No name"), make("small", {}, when)];
      return make("button", { type: "button", onclick, ariaCurrent: id && id === current ? "true" : null }, ...words);
    });
    if (!details.firstChild) details.append(make("summary"), make("div"));
    details.className = "tn-drafts";
    details.firstChild.textContent = `${title} (${entries.length})`;
    details.lastChild.replaceChildren(...buttons);
  }

  // This name, or if an entry has it, the same with a number that none has.
  freeName(name) {
    const taken = new Set(this.all().map(({ text }) => JSON.parse(text).name));
    const stem = name.replace(/ \d+$/, "").slice(0, 75);
    for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
    return name;
  }

  // Newest first.
  all() {
    const prefix = `${this.key}.`;
    const names = this.#try(() => Object.keys(localStorage).filter((name) => name.startsWith(prefix))) ?? [];
    const entries = names.map((name) => this.#entry(name.slice(prefix.length)));
    return entries.filter(Boolean).sort((a, b) => b.at - a.at);
  }

  // What this tab had before a reload, or else the latest.
  current() {
    return this.#try(() => [sessionStorage, localStorage].map((kept) => kept.getItem(this.key)).find(this.isDraft));
  }

  // The id of the entry that holds this text, if one does.
  open(text) {
    const id = this.all().find((entry) => entry.text === text)?.id;
    this.#seen.set(id, text);
    return id;
  }

  // Gives { id }, or nothing if it couldn't be kept.
  keep(id, text) {
    return this.#try(() => {
      // The first release kept one draft, with no entry.
      const latest = localStorage.getItem(this.key);
      const old = this.isDraft(latest) && JSON.stringify(JSON.parse(latest));
      const unlisted = old && old !== text && !this.all().some((entry) => entry.text === old);
      if (unlisted && this.isWorthKeeping(old)) this.#write(undefined, old);
      if (id || this.isWorthKeeping(text)) id = this.#write(id, text);
      for (const kept of [localStorage, sessionStorage]) kept.setItem(this.key, text);
      return { id };
    });
  }

  forget(id) {
    this.#try(() => {
      if (localStorage.getItem(this.key) === this.#entry(id)?.text) localStorage.removeItem(this.key);
      localStorage.removeItem(`${this.key}.${id}`);
    });
  }
};

// A list of the drafts, for another page.
if (!customElements.get("tn-drafts"))
  customElements.define(
    "tn-drafts",
    class extends HTMLElement {
      connectedCallback() {
        const isDraft = (text) => typeof text === "string" && typeof JSON.parse(text)?.name === "string";
        const drafts = new window.TentaclesDrafts(this.getAttribute("storage-key"), isDraft);
        const [entries, text] = [drafts.all(), drafts.current()];
        if (text && !entries.length) entries.push({ text }); // The first release kept one, with no entry.
        if (!entries.length) return;
        const choose = (draft) => this.dispatchEvent(new CustomEvent("tn-edit", { bubbles: true, detail: { draft } }));
        this.replaceChildren(document.createElement("details"));
        window.TentaclesDrafts.list(this.firstChild, "Your drafts from the workshop", entries, choose);
      }
    },
  );
