// The visitor's progress, kept in their browser. Every widget of the course starts with this file.
// Format 1: {"version": 1, "stars": {"reef/first-offer": 3}, "accepted": ["a game's name"]}
const KEY = "tentacles-nb.progress";
const VERSION = 1;
const CHANGED = "tentacles-progress";

function parse(text) {
  let data = null;
  try {
    data = JSON.parse(text);
  } catch {
    // Damaged progress counts as none.
  }
  const stars = Object.entries(data?.stars ?? {}).filter(([, n]) => [1, 2, 3].includes(n));
  const accepted = Array.isArray(data?.accepted) ? data.accepted : [];
  return { ...(data?.version > VERSION ? data : { version: VERSION }), stars: Object.fromEntries(stars), accepted };
}

const progress = {
  // Where storage is blocked or full, the page itself remembers for as long as it is open.
  read() {
    try {
      return parse(window.tentaclesUnsaved ?? localStorage.getItem(KEY));
    } catch {
      return parse(null);
    }
  },

  // Reading afresh for each change keeps what other tabs have saved.
  change(edit) {
    const data = progress.read();
    edit(data);
    try {
      localStorage.setItem(KEY, JSON.stringify(data));
      delete window.tentaclesUnsaved;
    } catch {
      window.tentaclesUnsaved = JSON.stringify(data);
    }
    dispatchEvent(new Event(CHANGED));
  },

  // Calls `show` now and after each change, in any tab. Returns a function that stops it.
  watch(show) {
    const update = () => show(progress.read());
    const events = [CHANGED, "storage"];
    events.forEach((name) => addEventListener(name, update));
    update();
    return () => events.forEach((name) => removeEventListener(name, update));
  },
};
