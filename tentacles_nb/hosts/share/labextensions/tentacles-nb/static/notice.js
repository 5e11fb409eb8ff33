// A game's notice covers its whole page, saved pictures too, with no wait for a kernel.
import { follow } from "./links.js";
import { aboutOf, cellsOf, hasTag, make, outputsOf, sourceOf } from "./page.js";

const PROGRESS = "tentacles-nb.progress"; // progress.js has its format, and comes with the first board.

function progress() {
  try {
    return JSON.parse(localStorage.getItem(PROGRESS)) ?? {};
  } catch {
    return {};
  }
}

function accept(game) {
  const { accepted = [], ...rest } = progress();
  try {
    localStorage.setItem(PROGRESS, JSON.stringify({ version: 1, stars: {}, ...rest, accepted: [game].concat(accepted) }));
  } catch {
    // Storage is blocked, so the next page asks again.
  }
  dispatchEvent(new Event("storage"));
}

export function cover(app, panel) {
  const cell = cellsOf(panel).find((each) => hasTag(each, "notice"));
  if (!cell) return;
  const game = aboutOf(panel)?.game ?? panel.context.path.split("/").at(-2); // Else, by its folder.
  const isAccepted = () => [progress().accepted].flat().includes(game);

  // Its words are in its saved output or, on a page of saved results, in its text.
  const saved = [sourceOf(cell), ...outputsOf(cell).map(({ data }) => data["text/html"] ?? "")].join("");
  const quote = new DOMParser().parseFromString(saved, "text/html").querySelector("blockquote");
  const yes = make("button", { className: "tn-lab-go" }, "I am an adult: continue");
  const no = make("button", { onclick: () => follow(app, panel, "../index.ipynb") }, "No thanks");
  const words = make("p", {}, quote?.lastChild?.textContent ?? "This game has an adult theme.");
  const card = make("div", {}, make("h2", {}, "For adults"), words, yes, no);
  panel.node.append(make("div", { className: "tn-lab-notice" }, card));

  const show = (covered) => panel.node.toggleAttribute("data-covered", covered);
  const update = () => show(!isAccepted());
  yes.onclick = () => {
    if (game) accept(game);
    show(false); // Even where storage is blocked.
  };
  const closed = new AbortController();
  for (const name of ["storage", "tentacles-progress"]) addEventListener(name, update, { signal: closed.signal });
  panel.disposed.connect(() => closed.abort());
  update();
}
