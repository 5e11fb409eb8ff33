// A download or upload button. See transfer.py.
const PATIENCE = 20000;

function save(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function render({ model, el }) {
  el.classList.add("tn-transfer");
  el.innerHTML = '<button type="button"></button><span role="status"></span>';
  const [button, status] = el.children;
  let waiting = null; // Set only in the view that was clicked, so one click saves one file.

  const say = (text, bad = false) => {
    status.textContent = text;
    status.classList.toggle("tn-transfer-error", bad);
  };
  const ask = (content, buffers) => {
    clearTimeout(waiting);
    waiting = setTimeout(() => say("No answer yet. If this lasts, reload the page.", true), PATIENCE);
    model.send(content, undefined, buffers);
  };
  const answer = (message, buffers) => {
    if (waiting === null) return;
    clearTimeout(waiting);
    waiting = null;
    say(message.error ?? message.note ?? "", "error" in message);
    if (message.save) save(message.save, buffers[0]);
  };
  const draw = () => {
    button.textContent = model.get("label");
    button.disabled = model.get("disabled");
  };

  if (model.get("limit")) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    input.accept = model.get("accept");
    el.append(input);
    el.dataset.way = "up";
    button.onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      say(`Reading ${file.name}…`);
      try {
        ask({ name: file.name }, [await file.slice(0, model.get("limit") + 1).arrayBuffer()]);
      } catch {
        say(`The browser could not read ${file.name}.`, true);
      }
      input.value = ""; // So that the same file, once mended, can be chosen again.
    };
  } else {
    button.onclick = () => ask({});
  }
  // JupyterLab would take these for its own shortcuts.
  button.onkeydown = (event) => event.ctrlKey || event.metaKey || event.stopPropagation();

  draw();
  model.on("change:label change:disabled", draw);
  model.on("msg:custom", answer);
  return () => clearTimeout(waiting);
}

export default { render };
