// A browser's own games: which one is on in each place, and the list of them all.
//
// A game that a server stores is known by its seat's secret. Any other is stored here, sealed,
// under GAME and its id, as {about, sealed, touched}. my_games.py says what `about` holds.
if (!customElements.get("tn-games")) {
  const SEATS = "tentacles-nb:tables:1";
  const GAME = "tentacles-nb.game.2.";
  const FIRST_FORMAT = /^tentacles-nb\.game\.1\.(\w+)\.(.+)$/; // A page's latest game, with no `about`.
  const SHOWN = 4;
  const isApp = () => "page" in document.body.dataset;

  function read(key, storage = "localStorage") {
    try {
      return JSON.parse(window[storage].getItem(key));
    } catch {
      return null;
    }
  }

  function write(key, value, storage = "localStorage") {
    try {
      if (value) window[storage].setItem(key, JSON.stringify(value));
      else window[storage].removeItem(key);
      return true;
    } catch {
      return false;
    }
  }

  function keys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  }

  for (const [key, game, page] of keys().map((key) => FIRST_FORMAT.exec(key)).filter(Boolean)) {
    const old = read(key);
    const title = old?.record?.names?.join?.(" and ") ?? "Your game";
    const about = { game, page, title, facts: [], action: "Carry on" };
    if (old && write(`${GAME}${game}-${page}`, { about, sealed: JSON.stringify(old) })) write(key, null);
  }

  const seats = (but) => [read(SEATS)].flat().filter((seat) => typeof seat === "string" && seat !== but);
  const whole = ({ id, ...rest }) => (id ? { id, sealed: read(GAME + id)?.sealed ?? "" } : rest);

  // Which game is on: in the address, or for any other place on the page, with this tab.
  const owners = new WeakSet();
  const placeOf = (surface) => `tentacles-nb.on.${location.pathname}.${surface.closest("[data-place]")?.dataset.place}`;
  const bookmarkOf = (surface) => `${placeOf(surface)}.bookmark${location.search}`; // See bookmarks.py.

  addEventListener("tn-opening", ({ target, detail: { message, scene } }) => {
    if (!isApp()) return;
    const query = new URLSearchParams(location.search);
    const named = query.has("seat") ? { seat: query.get("seat") } : query.has("game") ? { id: query.get("game") } : {};
    if (scene.owns_address) owners.add(target);
    if (read(GAME + named.seat)) [named.id, named.seat] = [named.seat, undefined]; // It has moved here.
    message.game = whole(scene.owns_address ? named : (read(placeOf(target), "sessionStorage") ?? {}));
    const bookmark = read(bookmarkOf(target), "sessionStorage");
    if (bookmark) message.game.bookmark = bookmark;
  });

  addEventListener("tn-message", ({ target, detail }) => {
    if ("bookmark" in detail) write(bookmarkOf(target), detail.bookmark, "sessionStorage");
    if (!("game" in detail)) return;
    const { id, seat, about, sealed } = detail.game ?? {};
    if (seat) write(SEATS, [seat, ...seats(seat)]);
    if (id && !write(GAME + id, { about, sealed, touched: Date.now() / 1000 }))
      detail.trouble = "This browser can't store the game. To keep it, download it.";
    else if (seats().includes(id)) write(SEATS, seats(id));
    if (!isApp()) return;
    if (!owners.has(target)) return void write(placeOf(target), id ? { id } : detail.game, "sessionStorage");
    const address = new URL(location.href);
    for (const [name, value] of [["seat", seat], ["game", id]])
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    if (address.href !== location.href) history.replaceState(history.state, "", address);
  });

  async function askServer(question) {
    const url = document.body.dataset.games;
    // Under Voilà's own handler there is nobody to ask, but a seat's link may still lead to its game.
    const about = { game: question.game, page: "play", title: "A game on the server", facts: [], action: "Open" };
    if (!url) return { deleted: true, found: document.body.dataset.voila && question.seats?.map((seat) => ({ seat, about })) };
    try {
      const answer = await fetch(url, { method: "POST", body: JSON.stringify(question) });
      return await answer.json();
    } catch {
      return {}; // The page says so itself when the server is away.
    }
  }

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.filter(Boolean));
    return element;
  }

  function ago(touched) {
    const seconds = Date.now() / 1000 - touched;
    const [unit, length] = [["day", 86400], ["hour", 3600], ["minute", 60]].find(([, each]) => seconds >= each) ?? [];
    return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / length), unit) : "just now";
  }

  class Games extends HTMLElement {
    connectedCallback() {
      this.draw();
    }

    async draw() {
      const [game, page] = ["game", "page"].map((name) => this.getAttribute(name));
      const { found = [], trouble } = seats().length ? await askServer({ game, seats: seats() }) : {};
      const own = keys().filter((key) => key.startsWith(GAME)).map((key) => ({ ...read(key), id: key.slice(GAME.length) }));
      const games = [...found, ...own]
        .filter(({ about }) => about?.game === game && (!page || about.page === page))
        .filter(({ about }) => !(about.over && this.hasAttribute("unfinished")))
        .sort((a, b) => Boolean(a.about.over) - Boolean(b.about.over) || (b.touched ?? 0) - (a.touched ?? 0));
      const list = (some) => make("ul", { className: "tn-games" }, ...some.map((each) => this.row(each)));
      const rest = games.slice(SHOWN);
      const parts = [
        trouble && make("p", { className: "tn-alert", role: "alert" }, trouble),
        games.length && make("h2", {}, this.hasAttribute("unfinished") ? "Carry on where you left off" : "Your games"),
        games.length && list(games.slice(0, SHOWN)),
        rest.length && make("details", {}, make("summary", {}, `${rest.length} more`), list(rest)),
      ];
      this.replaceChildren(...parts.filter(Boolean));
    }

    row({ about, touched, id, seat, rematch }) {
      const link = (words, query, cls) => {
        const href = `${this.getAttribute("folder")}${encodeURIComponent(about.page)}.ipynb${isApp() ? `?${new URLSearchParams(query)}` : ""}`;
        return make("a", { href, className: `tn-button lit ${cls}`, ariaLabel: `${words}: ${about.title}` }, words);
      };
      const open = link(about.action, id ? { game: id } : { seat }, about.over ? "" : "primary");
      // A notebook has no address of its own for a game, so there the list opens it in place.
      if (!isApp() && this.closest(".tn-form, .tn-play"))
        open.onclick = (event) => {
          event.preventDefault();
          this.dispatchEvent(new CustomEvent("tn-send", { bubbles: true, detail: { game: whole({ id }) } }));
        };
      const remove = make("button", { type: "button", className: "tn-button lit", ariaLabel: `Delete ${about.title}` }, "Delete");
      remove.onclick = async () => {
        const others = about.shared ? " It stays on the server until its other players delete it too." : "";
        if (!confirm(`Delete the game of ${about.title}? This can't be undone.${others}`)) return;
        if (id) write(GAME + id, null);
        else if ((await askServer({ delete: seat })).deleted) write(SEATS, seats(seat));
        this.draw();
      };
      const facts = [...about.facts, touched && ago(touched)].filter(Boolean).join(" · ");
      const words = make("div", {}, make("b", {}, about.title), make("small", {}, facts));
      const joins = rematch && !seats().includes(rematch) && link("Join the rematch", { seat: rematch }, "primary");
      return make("li", {}, words, joins, open, remove);
    }
  }
  customElements.define("tn-games", Games);
  addEventListener("pageshow", (event) => event.persisted && document.querySelectorAll("tn-games").forEach((list) => list.draw()));
}
