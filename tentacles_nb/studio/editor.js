// Tables of cards to type in. Python reads and checks them: see editor.py.
if (!customElements.get("tn-editor")) {
  const PAUSE = 250;
  const MOST_ROWS = 1000;

  function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }
  const button = (textContent, onclick, more) => make("button", { type: "button", textContent, onclick, ...more });
  const capital = (text) => text[0].toUpperCase() + text.slice(1);

  function render(el) {
    const tables = JSON.parse(el.getAttribute("tables"));
    const key = el.getAttribute("kept-as");
    const undos = [];
    const echoes = new Set(); // Drafts on their way to Python, which will send them back.
    let table = tables[0];
    let sent = el.getAttribute("draft");
    let draft = JSON.parse(sent);
    let timer;

    const name = make("input", { maxLength: 80 });
    const undo = button("Undo", () => undos.length && replace(undos.pop(), false));
    const tabs = make("div", { className: "tn-editor-tabs", hidden: tables.length < 2 });
    const help = make("p");
    const grid = make("div", { className: "tn-editor-grid" });
    const fault = make("div", { className: "tn-editor-fault", role: "alert" });
    const top = make("div", { className: "tn-editor-row" }, make("label", {}, "Name ", name));
    const bottom = make("div", { className: "tn-editor-row" }, button("Add a row", addRow), undo);
    el.append(top, tabs, help, grid, bottom, fault);

    const rows = () => draft.rows[table.key];
    const cellAt = (row, column) => grid.querySelector(`[data-at="${row} ${column}"]`);

    function note(text, undoable = true) {
      if (undoable && text !== sent) undos.push(sent);
      sent = text;
      undo.disabled = !undos.length;
      try {
        if (key) localStorage.setItem(key, text);
      } catch {
        // Storage is blocked or full, so the draft lasts as long as the page.
      }
    }

    function send(undoable = true) {
      timer = void clearTimeout(timer);
      note(JSON.stringify(draft), undoable);
      echoes.add(sent);
      el.dispatchEvent(new CustomEvent("tn-edit", { bubbles: true, detail: { draft: sent } }));
    }

    function sendSoon() {
      clearTimeout(timer);
      timer = setTimeout(send, PAUSE);
    }

    function replace(text, undoable) {
      draft = JSON.parse(text);
      draw();
      send(undoable);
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
      const input = make(column.choices.length ? "select" : "input", { className: column.kind });
      if (column.choices.length)
        input.append(...[...new Set(["", ...column.choices, value])].map((word) => new Option(word)));
      else Object.assign(input, { spellcheck: false, inputMode: column.kind === "number" ? "numeric" : "text" });
      input.value = value;
      input.ariaLabel = `${capital(column.name)}, row ${index + 1}`;
      input.dataset.at = `${index} ${place}`;
      input.oninput = () => {
        cells[column.name] = input.value;
        sendSoon();
      };
      return make("td", {}, input);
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
      const scrolled = grid.scrollTop;
      grid.replaceChildren(
        make("table", { ariaLabel: table.title }, make("thead", {}, head), make("tbody", {}, ...body)),
      );
      grid.scrollTop = scrolled;
      showFault();
    }

    function showFault() {
      const text = el.getAttribute("fault");
      if (fault.textContent !== text) fault.textContent = text;
      const [, title, number] = /^([^,]+), row (\d+)/.exec(text) ?? [];
      grid.querySelectorAll("tbody tr").forEach((row, index) => {
        row.classList.toggle("bad", title === table.title && Number(number) === index + 1);
      });
    }

    const placeOf = (event) => event.target.dataset.at?.split(" ").map(Number);
    grid.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
      if (!step || event.target.tagName !== "INPUT") return;
      const [row, column] = placeOf(event);
      event.preventDefault();
      cellAt(row + step, column)?.focus();
      cellAt(row + step, column)?.select();
    };
    // A block of cells copied from a spreadsheet spreads out from the cell that it is pasted in.
    grid.onpaste = (event) => {
      const lines = event.clipboardData.getData("text").replace(/[\r\n]+$/, "").split(/\r?\n/);
      if (!placeOf(event) || (lines.length < 2 && !lines[0].includes("\t"))) return;
      event.preventDefault();
      const [row, column] = placeOf(event);
      lines.slice(0, MOST_ROWS + 1).forEach((line, down) => {
        const cells = (rows()[row + down] ??= {});
        const values = line.split("\t");
        table.columns.slice(column, column + values.length).forEach((c, n) => (cells[c.name] = values[n]));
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
          grid.scrollTo(0, 0);
          draw();
        }),
      );

    el.changed = (attribute) => {
      if (attribute === "fault") return showFault();
      if (el.getAttribute("draft") === sent) return echoes.clear();
      if (echoes.has(el.getAttribute("draft"))) return;
      note(el.getAttribute("draft"));
      draft = JSON.parse(sent);
      draw();
    };

    undo.disabled = true;
    const stored = storedDraft(key, tables);
    if (stored && stored !== sent) setTimeout(replace, 0, stored, true);
    draw();
  }

  function storedDraft(key, tables) {
    try {
      const text = localStorage.getItem(key);
      const { name, rows } = JSON.parse(text);
      const texts = tables.flatMap((table) => rows[table.key].flatMap(Object.values));
      return [name, ...texts].every((value) => typeof value === "string") ? text : null;
    } catch {
      return null; // None, blocked or damaged.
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
