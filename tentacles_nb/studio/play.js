// What a stored game does outside its board: the address, the browser's list of games, the title.
if (!customElements.get("tn-address")) {
  const GAMES = "tentacles-nb:tables:1";
  const SOUND = "tentacles-nb.sound";
  const MOST = 50;
  const YOURS = "● Your move · ";

  // Blocked storage breaks nothing.
  function stored(key, value) {
    try {
      if (value === undefined) return JSON.parse(localStorage.getItem(key));
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  }
  const games = (but) => [stored(GAMES)].flat().filter((secret) => typeof secret === "string" && secret !== but);

  function element(name, attributes, update, leave = () => {}) {
    customElements.define(
      name,
      class extends HTMLElement {
        static observedAttributes = attributes;
        connectedCallback() {
          update(this);
        }
        attributeChangedCallback() {
          if (this.isConnected) update(this);
        }
        disconnectedCallback() {
          leave();
        }
      },
    );
  }

  element("tn-address", ["seat"], (holder) => {
    const secret = holder.getAttribute("seat");
    const address = new URL(location.href);
    if (secret) stored(GAMES, [secret, ...games(secret)].slice(0, MOST));
    if (secret) address.searchParams.set("seat", secret);
    else address.searchParams.delete("seat");
    history.replaceState(history.state, "", address);
  });

  async function report(list) {
    const app = document.body.dataset.page && document.body.dataset.baseUrl;
    if (!app || !(games().length || list.firstChild)) return;
    const query = new URLSearchParams({ game: list.getAttribute("game") ?? "" });
    const asked = fetch(`${app}unfinished?${query}`, { headers: { "Tentacles-Games": games().join(" ") } });
    const answer = await asked.catch(() => null);
    if (answer?.ok) list.innerHTML = await answer.text();
  }
  element("tn-unfinished", [], report);
  addEventListener("pageshow", (event) => event.persisted && document.querySelectorAll("tn-unfinished").forEach(report));

  // Two soft notes, a fifth apart.
  let audio;
  function chime() {
    audio ??= new AudioContext();
    [523, 784].forEach((frequency, n) => {
      const [note, gain] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
      const start = audio.currentTime + 0.14 * n;
      gain.gain.setTargetAtTime(0.08, start, 0.01).setTargetAtTime(0, start + 0.06, 0.09);
      note.connect(gain).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.7);
    });
  }

  function setTitle(yours) {
    if (document.body.dataset.page) document.title = (yours ? YOURS : "") + document.title.replace(YOURS, "");
  }
  element(
    "tn-turn",
    ["yours"],
    (turn) => {
      const yours = turn.hasAttribute("yours");
      if (yours && turn.was === false && stored(SOUND)) chime();
      turn.was = yours;
      setTitle(yours);
    },
    setTitle,
  );

  element("tn-sound", [], (holder) => {
    holder.innerHTML = '<label><input type="checkbox">A soft sound when it is my move</label>';
    holder.querySelector("input").checked = stored(SOUND);
    holder.onchange = ({ target }) => {
      stored(SOUND, target.checked);
      if (target.checked) chime();
    };
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.("[data-forget], [data-copy]");
    if (button?.dataset.forget) {
      stored(GAMES, games(button.dataset.forget));
      report(button.closest("tn-unfinished"));
    } else if (button) {
      button.closest("li").querySelector("input").select();
      // The clipboard API needs HTTPS, which a home network lacks.
      if (document.execCommand("copy")) button.textContent = "Copied";
    }
  });
}
