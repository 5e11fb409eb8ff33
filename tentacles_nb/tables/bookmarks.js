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
    const draw = () => (el.innerHTML = model.get("html"));
    const report = () => model.get("listing") && model.send({ secrets: read() });

    el.addEventListener("click", ({ target }) => {
      const secret = target.closest("[data-forget]")?.dataset.forget;
      if (!secret) return;
      write(others(secret));
      report();
    });
    model.on("change:current", follow);
    model.on("change:html", draw);
    follow();
    draw();
    report();
  },
};
