// Keeps one Python for all pages, and replaces it if it is stuck. worker.js is its other end.
const SLOW = 3; // Seconds, after which the visitor may stop it.
const STUCK = 60; // Python ends most endless loops itself, long before this.

// `on` hears of each `letter`, of a `change` in its state, of a `restart` and of a `failure`.
export function keepPython(on) {
  let worker, port, host;
  let undone = 0; // How many messages it has yet to act on.
  let silence = 0; // Counted in ticks, since a page that sleeps mustn't blame Python.
  const python = { hasStarted: false, isSlow: () => silence >= SLOW, open, post, restart };

  function open(given) {
    host = given;
    if (!worker) {
      worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.onerror = on.failure;
      worker.onmessage = ({ data }) => {
        [python.hasStarted, silence] = [true, 0];
        if (data === "done") undone--;
        on.change();
      };
    }
    const { port1, port2 } = new MessageChannel();
    if (port) port.onmessage = null;
    port = port1;
    port.onmessage = ({ data: { text, file } }) => on.letter(JSON.parse(text), file);
    undone++;
    worker.postMessage(host, [port2]);
  }

  function post(letter, file) {
    undone++;
    port.postMessage({ text: JSON.stringify(letter), file });
  }

  function restart() {
    worker.terminate();
    [worker, undone, silence, python.hasStarted] = [null, 0, 0, false];
    open(host);
    on.restart();
  }

  setInterval(() => {
    if (!python.hasStarted || !undone) return;
    if (++silence >= STUCK) restart();
    on.change();
  }, 1000);
  return python;
}
