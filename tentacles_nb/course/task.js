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
  save();
}
