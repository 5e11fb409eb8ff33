// Tables of cards to type in. It keeps the draft, rules too, and Python checks it: see drafts.py.
if (!customElements.get("tn-editor")) {
  const PAUSE = 250;
  const REST = 900;
  const MOST_ROWS = 1000;
  const ABOVE_HEADER = 2; // Lines, such as the set's name and an empty one.

  function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // A second press does nothing. It may find the next row's button of the same name under the pointer.
  function button(textContent, act, more) {
    function onclick() {
      const name = this.ariaLabel ?? textContent;
      if (pressed?.name === name && performance.now() - pressed.at < REST) return;
      pressed = { name, at: performance.now() };
      act();
    }
    return make("button", { type: "button", textContent, onclick, ...more });
  }
  let pressed;
  addEventListener("input", () => (pressed = null));

  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const folded = (name = "") => name.normalize("NFKC").toLowerCase().replace(/[\s_-]/g, "");
  const UNKEPT = "This browser can't keep your draft. Save it as a file before you leave.";

  function render(el) {
    const tables = JSON.parse(el.getAttribute("tables"));
    const key = el.getAttribute("storage-key");
    const first = JSON.stringify(JSON.parse(el.getAttribute("first")));
    const isNew = (text) => JSON.stringify(JSON.parse(text)) !== first;
    const drafts = new window.TentaclesDrafts(key, (text) => isDraft(text, tables), isNew);
    const undos = [];
    const followers = new WeakMap(); // For a row, the cells elsewhere that hold its name.
    const echoes = new Set(); // Drafts on their way to Python, which will send them back.
    let table = tables[0];
    let sent = el.getAttribute("draft");
    let draft = JSON.parse(sent);
    let id, timer, justOpened;

    const name = make("textarea", { maxLength: 80, rows: 1, onkeydown: (event) => event.key !== "Enter" });
    const undo = button("Undo", () => undos.length && takeBack(undos.pop()));
    // Another tab may have added one.
    const shelf = make("details", { ontoggle: () => shelf.open && drawShelf() });
    const forget = button("Delete this draft", forgetDraft);
    const shelves = make("div", { className: "tn-editor-row tn-editor-shelf", hidden: true }, shelf, forget);
    const unkept = make("p", { role: "status" });
    const tabs = make("div", { className: "tn-editor-tabs", hidden: tables.length < 2 });
    const help = make("p");
    const grid = make("div", { className: "tn-editor-grid" });
    const fault = make("div", { className: "tn-editor-fault", role: "alert" });
    const top = make("div", { className: "tn-editor-row" }, make("label", {}, "Name ", name));
    const bottom = make("div", { className: "tn-editor-row" }, button("Add a row", addRow), undo);
    el.append(shelves, top, tabs, help, grid, fault, bottom, unkept);

    const rows = () => draft.rows[table.key];
    const cellAt = (row, column) => grid.querySelector(`[data-at="${row} ${column}"]`);

    function keep() {
      // No two drafts begin under one name.
      if (key && !id && isNew(JSON.stringify(draft)) && !justOpened && name !== el.getRootNode().activeElement)
        name.value = draft.name = drafts.freeName(draft.name);
      const kept = drafts.keep(id, JSON.stringify(draft));
      const parted = id && kept && kept.id !== id; // From another tab's copy.
      if (kept) id = kept.id;
      if (parted) {
        name.value = draft.name = drafts.freeName(draft.name);
        return keep();
      }
      unkept.textContent = key && !kept ? UNKEPT : "";
      drawShelf();
    }

    function drawShelf() {
      const all = drafts.all();
      window.TentaclesDrafts.list(shelf, "Your drafts", all, open, id);
      shelves.hidden = !key;
      forget.disabled = !all.some((entry) => entry.id === id);
    }

    function send(undoable = true) {
      timer = void clearTimeout(timer);
      keep();
      const text = JSON.stringify(draft);
      if (undoable && text !== JSON.stringify(JSON.parse(sent))) undos.push({ text: sent });
      sent = text;
      undo.disabled = !undos.length;
      echoes.add(sent);
      el.dispatchEvent(new CustomEvent("tn-edit", { bubbles: true, detail: { draft: sent } }));
    }

    function sendSoon() {
      keep();
      clearTimeout(timer);
      timer = setTimeout(send, PAUSE);
    }

    // Another draft takes the place of this one, which stays among those that the browser keeps.
    function open(text, undoable = true) {
      const before = JSON.stringify(draft);
      draft = JSON.parse(text);
      if (undoable && before !== JSON.stringify(draft)) undos.push({ text: before, other: true });
      id = drafts.open(JSON.stringify(draft));
      justOpened = true;
      draw();
      send(false);
    }

    function takeBack({ text, other }) {
      if (other) return open(text, false);
      draft = JSON.parse(text);
      draw();
      send(false);
    }

    function forgetDraft() {
      if (!confirm(`Delete the draft "${draft.name}" from this browser?`)) return;
      drafts.forget(id);
      open(drafts.all()[0]?.text ?? first);
    }

    // They are found before a name is changed, since on the way it may be empty, or another row's.
    function findFollowers(cells, column) {
      const own = folded(cells[column.name]);
      if (!own || rows().some((other) => other !== cells && folded(other[column.name]) === own)) return;
      const found = tables.flatMap((other) =>
        other.columns
          .filter(({ refers }) => refers === table.key)
          .flatMap(({ name }) => draft.rows[other.key].filter((row) => folded(row[name]) === own).map((row) => [row, name])),
      );
      followers.set(cells, { name: own, found });
    }

    function rename(cells, name) {
      const following = followers.get(cells);
      if (!following || !folded(name)) return;
      for (const [row, column] of following.found) if (folded(row[column]) === following.name) row[column] = name;
      following.name = folded(name);
    }

    function addRow() {
      rows().push({});
      draw();
      send();
      cellAt(rows().length - 1, 0).focus();
    }

    function removeRow(index) {
      rows().splice(index, 1);
      draw();
      send();
      (cellAt(Math.min(index, rows().length - 1), 0) ?? bottom.firstChild).focus();
    }

    function field(cells, index, column, place) {
      const value = cells[column.name] ?? "";
      const input = make(column.choices.length ? "select" : "textarea");
      if (column.choices.length)
        input.append(...[...new Set(["", ...column.choices, value])].map((word) => new Option(word)));
      else Object.assign(input, { rows: 1, spellcheck: false, inputMode: column.kind === "number" ? "numeric" : "text" });
      input.value = value;
      input.ariaLabel = `${capital(column.name)}, row ${index + 1}`;
      input.dataset.at = `${index} ${place}`;
      const cell = make("td", {}, input);
      const letters = Math.max(0, ...column.choices.map((word) => word.length));
      cell.style.setProperty("--span", column.kind === "number" ? 1 : letters ? Math.ceil(letters / 5) + (letters < 6) : 3);
      cell.dataset.label = capital(column.name);
      const widen = () => column.choices.length || (cell.dataset.text = input.value);
      widen();
      if (place === 0) input.onfocus = () => findFollowers(cells, column);
      input.oninput = () => {
        cells[column.name] = input.value;
        if (place === 0) rename(cells, input.value);
        widen();
        if (!grid.classList.contains("stacked")) fit();
        sendSoon();
      };
      return cell;
    }

    function draw() {
      name.value = draft.name;
      help.textContent = table.help;
      [...tabs.children].forEach((tab, n) => (tab.ariaPressed = tables[n] === table));
      const heads = ["Row", ...table.columns.map((column) => capital(column.name))];
      const head = make("tr", {}, ...heads.map((text) => make("th", { scope: "col" }, text)), make("td"));
      const body = rows().map((cells, index) =>
        make(
          "tr",
          {},
          make("th", { scope: "row" }, index + 1),
          ...table.columns.map((column, place) => field(cells, index, column, place)),
          make("td", {}, button("×", () => removeRow(index), { ariaLabel: `Remove row ${index + 1}` })),
        ),
      );
      grid.replaceChildren(
        make("table", { ariaLabel: table.title }, make("thead", {}, head), make("tbody", {}, ...body)),
      );
      fit();
      showFault();
    }

    function fit() {
      grid.classList.remove("stacked");
      grid.classList.toggle("stacked", grid.firstChild.offsetWidth > grid.clientWidth);
    }

    function showFault() {
      const { words = "", ...at } = JSON.parse(el.getAttribute("fault"));
      if (fault.textContent !== words) fault.textContent = words;
      [...tabs.children].forEach((tab, n) => tab.classList.toggle("bad", tables[n].key === at.table));
      const bad = at.table === table.key ? at.row : -1;
      grid.querySelectorAll("tbody tr").forEach((row, index) => row.classList.toggle("bad", index === bad));
      grid.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
      const column = table.columns.findIndex(({ name }) => name === at.column);
      cellAt(bad, column)?.setAttribute("aria-invalid", "true");
    }

    // A draft that opens with a fault opens at it.
    function goToFault() {
      const at = JSON.parse(el.getAttribute("fault"));
      if (!justOpened || !at.table) return;
      table = tables.find(({ key }) => key === at.table);
      draw();
      (grid.querySelector("[aria-invalid]") ?? grid.querySelector(".bad"))?.scrollIntoView({ block: "center" });
    }

    const placeOf = (event) => event.target.dataset.at?.split(" ").map(Number);
    grid.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
      if (!step || event.target.tagName !== "TEXTAREA") return;
      const [row, column] = placeOf(event);
      event.preventDefault();
      cellAt(row + step, column)?.focus();
      cellAt(row + step, column)?.select();
    };
    // A block of cells copied from a spreadsheet spreads out from the cell that it is pasted in.
    // If it has a header, that says which column is which, and is no card.
    grid.onpaste = (event) => {
      const text = event.clipboardData.getData("text").replace(/[\r\n]+$/, "");
      const lines = text.split(/\r?\n/, MOST_ROWS + 1 + ABOVE_HEADER).map((line) => line.split("\t"));
      if (!placeOf(event) || (lines.length < 2 && lines[0].length < 2)) return;
      event.preventDefault();
      const [row, column] = placeOf(event);
      const named = (cell) => (Object.hasOwn(table.headings, folded(cell)) ? table.headings[folded(cell)] : null);
      const widest = Math.max(...lines.map((cells) => cells.length));
      const isHeader = (cells) => cells.filter(named).length >= Math.min(2, widest) && !cells.some((cell) => /^\d+$/.test(cell));
      const header = lines.slice(0, ABOVE_HEADER + 1).findIndex(isHeader);
      const targets = header < 0 ? table.columns.slice(column).map(({ name }) => [name]) : lines[header].map(named);
      lines.slice(header + 1).forEach((values, down) => {
        const cells = (rows()[row + down] ??= {});
        values.forEach((value, n) => targets[n]?.forEach((name) => (cells[name] = value)));
      });
      draw();
      send();
      cellAt(row, column).focus();
    };
    // A click on Play or Download must find the last keystroke already sent.
    el.addEventListener("focusout", () => timer && send());
    name.oninput = () => {
      draft.name = name.value;
      sendSoon();
    };
    for (const each of tables)
      tabs.append(
        button(each.title, () => {
          table = each;
          draw();
        }),
      );

    el.changed = (attribute) => {
      const text = el.getAttribute("draft");
      if (attribute === "fault") {
        showFault();
        goToFault();
      } else if (text === sent) echoes.clear();
      else if (!echoes.has(text)) open(text);
    };
    for (const act of ["pointerdown", "keydown", "input"]) el.closest("tn-workshop").addEventListener(act, () => (justOpened = false), true);

    // Python draws the rules' controls, and the draft keeps what they are set to.
    const workshop = el.closest("tn-workshop");
    workshop.addEventListener("change", ({ target }) => {
      if (!target.closest(".tn-rules")) return;
      draft.rules = { ...draft.rules, [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value };
      send();
    });
    workshop.addEventListener("click", ({ target }) => {
      if (!target.closest("[data-printed]")) return;
      delete draft.rules;
      send();
    });
    let width;
    new ResizeObserver(() => width !== (width = el.clientWidth) && requestAnimationFrame(fit)).observe(el);

    undo.disabled = true;
    const stored = drafts.current();
    if (stored) draft = JSON.parse(stored);
    if (stored) setTimeout(open, 0, stored, false);
    draw();
    drawShelf();
  }

  function isDraft(text, tables) {
    try {
      const { name, rows, rules = {} } = JSON.parse(text);
      const texts = tables.flatMap((table) => rows[table.key].flatMap(Object.values));
      return [name, ...texts, ...Object.values(rules)].every((value) => typeof value === "string");
    } catch {
      return false;
    }
  }

  customElements.define(
    "tn-editor",
    class extends HTMLElement {
      static observedAttributes = ["draft", "fault"];
      connectedCallback() {
        if (!this.changed) render(this);
      }
      attributeChangedCallback(attribute) {
        this.changed?.(attribute);
      }
    },
  );
}
