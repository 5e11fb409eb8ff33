// Saves the stars of a check that was made before its page was drawn, once for each check.
{
  const saved = new Set();
  function save() {
    for (const { dataset } of document.querySelectorAll("[data-won]")) {
      if (saved.has(dataset.check)) continue;
      saved.add(dataset.check);
      tentaclesProgress.change(({ stars }) => (stars[dataset.for] = Math.max(Number(dataset.won), stars[dataset.for] ?? 0)));
    }
  }
  addEventListener("tn-painted", save);
  // A verdict comes into view, however far down its task is.
  addEventListener("tn-painted", ({ target }) => {
    const task = target.querySelector(".tn-own-task:focus-within");
    if (!task || task.shown === task.dataset.check) return;
    task.shown = task.dataset.check;
    task.querySelector(".tn-verdict").scrollIntoView({ block: "nearest" });
  });
  save();
}
