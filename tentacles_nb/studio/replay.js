// The replay viewer's keys where its board hasn't the focus.
if (!window.tentaclesReplay) {
  window.tentaclesReplay = true;
  addEventListener("keydown", (event) => {
    const plain = event.target === document.body && !(event.ctrlKey || event.metaKey || event.altKey);
    if (plain && /^Arrow/.test(event.key)) document.querySelector(`#page .tn-replay [data-key=${event.key.toLowerCase()}]`)?.click();
  });
}
