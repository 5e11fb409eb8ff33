function render({ model, el }) {
  const heading = document.createElement("h2");
  heading.className = "tn-studio-heading";
  heading.textContent = model.get("text");
  heading.tabIndex = -1;
  el.append(heading);
  // What follows is drawn a moment later, and only then is there room to scroll.
  const watcher = new ResizeObserver(() => heading.scrollIntoView({ block: "start" }));
  requestAnimationFrame(() => {
    heading.focus({ preventScroll: true });
    watcher.observe(el.parentElement ?? el);
    setTimeout(() => watcher.disconnect(), 1000);
  });
}

export default { render };
