// Shows one game's progress, saves it as a file for a teacher, and opens such a file.
// docs/results.md describes the file.
{
  const FORMAT = 2;
  const LARGEST = 1_000_000;
  const progress = window.tentaclesProgress;
  const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
  const part = (box, name) => box.querySelector(`[data-part=${name}]`);
  const boxOf = (event) => event.composedPath()[0].closest?.("[data-hand-in]");

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.filter(Boolean));
    return element;
  }

  function ofGame(game, { stars, work }) {
    const own = (table) => Object.fromEntries(Object.entries(table).filter(([id]) => id.startsWith(`${game}/`)));
    return { stars: own(stars), work: own(work) };
  }

  const idsOf = ({ stars, work }) => [...new Set([...Object.keys(work), ...Object.keys(stars)])];
  const tally = (earned) =>
    `${counted(Object.values(earned.stars).reduce((a, b) => a + b, 0), "star")} from ${counted(idsOf(earned).length, "exercise")}`;

  function resultsOf(box) {
    const game = box.dataset.handIn;
    const saved = new Date().toISOString().replace(/\.\d+Z/, "Z");
    return { format: FORMAT, game, name: box.querySelector("[name=student]").value.trim(), saved, ...ofGame(game, progress.read()) };
  }

  function line(id, title, stars = 0, { tries, help, wrong = [] } = {}) {
    const effort = [tries && `${tries} ${tries === 1 ? "try" : "tries"}`, help && `saw the ${help}`].filter(Boolean).join(", ");
    const mark = make("span", { role: "img", ariaLabel: `${stars} of 3 stars` }, "★".repeat(stars) + "☆".repeat(3 - stars));
    const answers = wrong.length && make("small", {}, "Last wrong answers: ", ...wrong.flatMap((each) => [make("q", {}, each), " "]));
    return make("li", {}, make("b", {}, title || id.split("/").pop().replaceAll("-", " ")), mark, effort && make("small", {}, effort), answers);
  }

  const drawn = new WeakMap();
  function draw(box) {
    const results = resultsOf(box);
    const state = JSON.stringify({ ...results, saved: "" });
    if (drawn.get(box) === state) return;
    drawn.set(box, state);
    const titles = JSON.parse(box.dataset.titles);
    const lines = idsOf(results).map((id) => line(id, results.work[id]?.title || titles[id], results.stars[id], results.work[id]));
    const rest = lines.length ? "your name, the time, and this list" : "your name and the time, since you have tried no exercise here yet";
    part(box, "status").textContent = `This browser has ${tally(results)}.`;
    part(box, "list").replaceChildren(make("p", {}, `It holds ${rest}.`), make("ul", {}, ...lines));
    part(box, "file").textContent = JSON.stringify(results, null, 2);
  }

  const drawAll = (home = document) => home.querySelectorAll?.("[data-hand-in]").forEach(draw);
  addEventListener("tentacles-progress", () => drawAll());
  addEventListener("tn-painted", (event) => drawAll(event.composedPath()[0]));
  addEventListener("input", (event) => boxOf(event) && draw(boxOf(event)));
  drawAll();

  let last = {};
  addEventListener("submit", (event) => {
    const box = boxOf(event);
    if (!box) return;
    event.preventDefault();
    const results = resultsOf(box);
    const { name } = results;
    if (!name) return void (part(box, "status").textContent = "First type your name.");
    if (last.name === name && event.timeStamp - last.at < 1500) return; // A second press.
    last = { name, at: event.timeStamp };
    const href = URL.createObjectURL(new Blob([JSON.stringify(results, null, 2)], { type: "application/json" }));
    const download = `${["results", ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-")}.json`;
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    part(box, "status").textContent = `Saved ${download}, with ${tally(results)}. Give it to your teacher.`;
  });

  async function parsed(file) {
    try {
      return file.size > LARGEST ? null : JSON.parse(await file.text());
    } catch {
      return null;
    }
  }

  async function open(box, file) {
    const game = box.dataset.handIn;
    const say = (words, ...buttons) => part(box, "opened").replaceChildren(make("p", {}, words), make("div", { className: "tn-row" }, ...buttons));
    const data = await parsed(file);
    if (data?.format > FORMAT) return say(`${file.name} is from a newer version of this site. Nothing has changed.`);
    if (![1, 2].includes(data?.format) || data.game !== game || !data.stars)
      return say(`${file.name} is not a results file from this page, or it is damaged. Nothing has changed.`);
    const [name, theirs, here] = [String(data.name ?? "").slice(0, 80), ofGame(game, progress.earnedIn(data)), ofGame(game, progress.read())];
    const take = (alone) => () => {
      box.querySelector("[name=student]").value = name;
      progress.change((stored) => {
        if (alone) progress.forget(stored, `${game}/`);
        progress.merge(stored, theirs);
      });
      draw(box);
      say(`Welcome back, ${name}. This browser has ${tally(ofGame(game, progress.read()))}.`);
    };
    if (!idsOf(here).length) return take(false)();
    // Pupils share computers, so what is here may be somebody else's.
    const button = (words, onclick) => make("button", { type: "button", className: "tn-button lit", onclick }, words);
    say(
      `The file of ${name} has ${tally(theirs)}. This browser already has ${tally(here)}. Is that your work too?`,
      button("Yes, keep both", take(false)),
      button("No, erase it and use my file", take(true)),
      button("Cancel", () => say("Nothing has changed.")),
    );
  }

  addEventListener("click", (event) => {
    if (boxOf(event) && event.composedPath()[0].matches("[data-part=open]")) boxOf(event).querySelector("[type=file]").click();
  });
  // Before the surface hears of it, which would take the file for an upload to Python.
  addEventListener(
    "change",
    (event) => {
      const [field] = event.composedPath();
      if (!boxOf(event) || !field.files?.length) return;
      event.stopPropagation();
      open(boxOf(event), field.files[0]).then(() => (field.value = ""));
    },
    true,
  );
}
