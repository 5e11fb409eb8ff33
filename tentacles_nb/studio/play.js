// What a game on several screens does outside its board: the tab's title, a sound, copying a link.
if (!customElements.get("tn-turn")) {
  const SOUND = "tentacles-nb.sound";
  const YOURS = "● Your move · ";

  function stored(key, value) {
    try {
      if (value === undefined) return JSON.parse(localStorage.getItem(key));
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Blocked storage breaks nothing.
    }
  }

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
    const button = target.closest?.("[data-copy]");
    button?.closest("li").querySelector("input").select();
    // The clipboard API needs HTTPS, which a home network lacks.
    if (button && document.execCommand("copy")) button.textContent = "Copied";
  });
}
