// A text area with line numbers and indenting, whose every change is stored in the browser.
//
// A version of a task's code is {at, text} under KEY, the task's id, a space and the version's own
// id. A tab never writes over what another has written: it begins a version of its own.
if (!customElements.get("tn-code")) {
  const KEY = "tentacles-nb.code.1.";
  const STEP = "    ";
  const FORKED = "Another tab has changed this code, so both versions are kept.";
  const UNSTORED = "This browser can't store your code, so copy it somewhere before you leave.";
  const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit", second: "2-digit" };

  class Code extends HTMLElement {
    connectedCallback() {
      if (this.field || this.closest("[inert]")) return; // A page's first picture of it is inert.
      [this.field, this.list, this.status] = ["textarea", "select", "[role=status]"].map((each) => this.querySelector(each));
      this.stem = `${KEY}${this.dataset.id} `;
      const versions = this.versions();
      this.take(versions.find(({ key }) => key === this.ofThisTab()) ?? versions[0]);

      this.field.addEventListener("input", () => {
        if (this.status.textContent !== FORKED) this.status.textContent = "";
        this.store();
      });
      this.field.addEventListener("beforeinput", (event) => this.typing(event));
      this.field.addEventListener("keydown", (event) => this.pressed(event));
      this.field.addEventListener("change", (event) => event.stopPropagation()); // Only Run sends it.
      this.list.addEventListener("focus", () => this.offer());
      this.list.addEventListener("change", () => this.take(this.versions().find(({ key }) => key === this.list.value)));
      for (const tool of this.querySelectorAll("[data-edits]")) {
        tool.onpointerdown = (event) => event.preventDefault(); // A phone's keyboard stays up.
        const { edits, name } = tool.dataset;
        const whole = { afresh: () => this.startAgain(), download: () => this.download(name) };
        tool.onclick = whole[edits] ?? (() => this.indent(edits === "indent"));
      }
    }

    // The latest first. Blocked or damaged storage has none.
    versions() {
      try {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.stem));
        return keys.map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) })).sort((a, b) => b.at - a.at);
      } catch {
        return [];
      }
    }

    ofThisTab(key) {
      try {
        return key ? sessionStorage.setItem(this.stem, key) : sessionStorage.getItem(this.stem);
      } catch {
        return null;
      }
    }

    take(version) {
      this.version = version;
      this.field.value = version?.text ?? this.field.defaultValue;
      if (version) this.ofThisTab(version.key);
      this.status.textContent = "";
      this.offer();
    }

    startAgain() {
      if (this.field.value === this.field.defaultValue) return;
      this.take(undefined);
      this.store();
      this.status.textContent ||= "What you had written is kept in the list of versions.";
    }

    // A tournament calls a bot by its file's name, and a phone makes renaming hard.
    download(usual) {
      const name = prompt("A name for the file. To enter a tournament, give your own.", usual)?.trim().replace(/\.py$/i, "");
      if (!name) return;
      const href = URL.createObjectURL(new Blob([`${this.field.value.trimEnd()}\n`], { type: "text/x-python" }));
      Object.assign(document.createElement("a"), { href, download: `${name}.py` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }

    store() {
      const there = this.versions().find(({ key }) => key === this.version?.key);
      const isOurs = there && there.text === this.version.text;
      if (there && !isOurs) this.status.textContent = FORKED;
      const key = isOurs ? there.key : this.stem + crypto.getRandomValues(new Uint32Array(1));
      const entry = { at: Date.now(), text: this.field.value };
      try {
        localStorage.setItem(key, JSON.stringify(entry));
        this.version = { key, ...entry };
        this.ofThisTab(key);
      } catch {
        this.status.textContent = UNSTORED;
      }
      this.offer();
    }

    // Draws the list of versions, and the lines' numbers.
    offer() {
      const versions = this.versions();
      const option = ({ key, at }) => new Option(`Version of ${new Date(at).toLocaleString("en-GB", WHEN)}`, key, false, key === this.version?.key);
      this.list.replaceChildren(...versions.map(option));
      this.list.hidden = versions.length < 2;
      const lines = this.field.value.split("\n");
      this.field.rows = Math.max(5, lines.length + 1);
      this.field.previousSibling.textContent = lines.map((_, n) => n + 1).join("\n");
    }

    // As if it were typed, so that it can be undone.
    replace(start, end, text) {
      this.field.setSelectionRange(start, end);
      document.execCommand(text ? "insertText" : "delete", false, text);
    }

    lineStart() {
      return this.field.value.slice(0, this.field.selectionStart).lastIndexOf("\n") + 1;
    }

    indent(more) {
      const { value, selectionStart, selectionEnd } = this.field;
      const start = this.lineStart();
      const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
      const lines = value.slice(start, end);
      const changed = more ? lines.replace(/^/gm, STEP) : lines.replace(/^ {1,4}/gm, "");
      this.field.focus();
      if (changed === lines) return;
      this.replace(start, end, changed);
      const moved = Math.max(start, selectionEnd + changed.length - lines.length);
      this.field.setSelectionRange(selectionStart === selectionEnd ? moved : start, moved);
    }

    // Not on keys, which a phone's keyboard doesn't name.
    typing(event) {
      const { value, selectionStart, selectionEnd } = this.field;
      const before = value.slice(this.lineStart(), selectionStart);
      if (event.inputType === "insertLineBreak") {
        event.preventDefault();
        this.replace(selectionStart, selectionEnd, `\n${/^ */.exec(before)[0]}${/:\s*$/.test(before) ? STEP : ""}`);
      } else if (event.inputType === "deleteContentBackward" && event.cancelable && selectionStart === selectionEnd && /^( {4})+$/.test(before)) {
        this.field.setSelectionRange(selectionStart - STEP.length, selectionEnd);
      }
    }

    pressed(event) {
      const isLeaving = this.lastKey === "Escape";
      if (event.key !== "Shift") this.lastKey = event.key;
      if (event.key === "Tab" && !isLeaving) this.indent(!event.shiftKey);
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.querySelector("[data-click]").click();
      else return;
      event.preventDefault();
    }
  }
  customElements.define("tn-code", Code);
}
