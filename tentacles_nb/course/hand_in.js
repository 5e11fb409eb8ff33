// Saves one game's stars as a file for a teacher.
// Format 1: {"format": 1, "game": "reef", "name": "...", "saved": "...", "stars": {"reef/swap": 3}}
{
  const starsOf = (game) =>
    Object.entries(tentaclesProgress.read().stars).filter(([id]) => id.startsWith(`${game}/`));

  function tally(box, lead = "This browser has") {
    const earned = starsOf(box.dataset.handIn);
    const sum = earned.reduce((total, [, stars]) => total + stars, 0);
    const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
    box.querySelector("[role=status]").textContent = `${lead} ${counted(sum, "star")} from ${counted(earned.length, "exercise")}.`;
  }

  const showAll = () => document.querySelectorAll("[data-hand-in]").forEach((box) => tally(box));
  addEventListener("tentacles-progress", showAll);
  showAll();

  let last = {};
  document.addEventListener("submit", (event) => {
    const box = event.target.closest("[data-hand-in]");
    if (!box) return;
    const name = event.target.elements.student.value.trim();
    if (!name) return void (box.querySelector("[role=status]").textContent = "First type your name.");
    if (last.name === name && event.timeStamp - last.at < 1500) return; // A second press.
    last = { name, at: event.timeStamp };
    const game = box.dataset.handIn;
    const saved = new Date().toISOString().replace(/\.\d+Z/, "Z");
    const results = { format: 1, game, name, saved, stars: Object.fromEntries(starsOf(game)) };
    const href = URL.createObjectURL(new Blob([JSON.stringify(results, null, 2)], { type: "application/json" }));
    const download = `${["results", ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-")}.json`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    tally(box, `Saved ${download}, with`);
  });
}
