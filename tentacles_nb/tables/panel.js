// The links that this browser has opened. They stay in it, and blocked storage breaks nothing.
const KEY = "tentacles-nb:tables:1";
const MOST = 50;

function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter((secret) => typeof secret === "string");
  } catch {
    return [];
  }
}

function write(secrets) {
  try {
    localStorage.setItem(KEY, JSON.stringify(secrets.slice(0, MOST)));
  } catch {}
}

const others = (secret) => read().filter((kept) => kept !== secret);

function copy(button) {
  button.closest("li").querySelector("input").select();
  // The clipboard API needs HTTPS, which a home network lacks.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

export default {
  render({ model, el }) {
    function follow() {
      const secret = model.get("current");
      if (secret === null) return;
      const address = new URL(location.href);
      if (secret) {
        address.searchParams.set("seat", secret);
        write([secret, ...others(secret)]);
      } else {
        address.searchParams.delete("seat");
      }
      history.replaceState(null, "", address);
    }
    function draw() {
      const open = el.querySelector("details.tn-stays")?.open;
      const focused = el.contains(document.activeElement) && document.activeElement.dataset.do;
      el.innerHTML = model.get("html");
      if (open) el.querySelector("details.tn-stays")?.setAttribute("open", "");
      if (focused) el.querySelector(`[data-do="${CSS.escape(focused)}"]`)?.focus();
    }
    const report = () => model.get("listing") && model.send({ secrets: read() });

    el.classList.add("tn-tables");
    el.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.dataset.forget) {
        write(others(button.dataset.forget));
        report();
      } else if (button?.dataset.do) model.send({ do: button.dataset.do });
      else if (button?.dataset.copy !== undefined) copy(button);
    });
    model.on("change:current", follow);
    model.on("change:html", draw);
    follow();
    draw();
    report();
  },
};
