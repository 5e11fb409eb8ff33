// JupyterLab opens a relative link in a notebook only if it drew the link itself, so ask it to.
if (!window.tentaclesLinks && !document.body.dataset.voila) {
  window.tentaclesLinks = true;
  const follow = (event) => {
    const link = event.target.closest?.(".jp-NotebookPanel :is(.tn-course, .tn-exercise) a[href]");
    if (!link) return;
    const here = location.pathname.match(/\/tree\/(.*)/)?.[1] ?? "";
    const there = new URL(link.getAttribute("href"), `${location.origin}/${here}`);
    const path = decodeURIComponent(there.pathname.slice(1));
    link.dataset.commandlinkerCommand = "rendermime:handle-local-link";
    link.dataset.commandlinkerArgs = JSON.stringify({ path, id: there.hash });
  };
  document.addEventListener("click", follow, true);
}
