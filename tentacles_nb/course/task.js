// A verdict comes into view, however far down its task is.
addEventListener("tn-painted", (event) => {
  const task = event.composedPath()[0].querySelector?.(".tn-own-task:focus-within");
  if (!task || (task.shown ?? "0") === task.dataset.checks) return;
  task.shown = task.dataset.checks;
  task.querySelector(".tn-checked")?.scrollIntoView({ block: "nearest" });
});
