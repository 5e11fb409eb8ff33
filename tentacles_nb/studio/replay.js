// The replay viewer's keys where its board hasn't the focus, and its log following the move.
if (!window.tentaclesReplay) {
  window.tentaclesReplay = true;
  addEventListener("keydown", (event) => {
    const plain = event.target === document.body && !(event.ctrlKey || event.metaKey || event.altKey);
    if (plain && /^Arrow/.test(event.key)) document.querySelector(`#page .tn-replay [data-key=${event.key.toLowerCase()}]`)?.click();
  });
  addEventListener("tn-painted", ({ target }) => {
    const line = target.querySelector(".tn-moves [aria-current]");
    const log = line?.closest("ol");
    const top = line && line.offsetTop - log.scrollTop;
    if (top < 0 || top + line?.offsetHeight > log?.clientHeight)
      log.scrollTop = line.offsetTop - (log.clientHeight - line.offsetHeight) / 2;
  });
}
