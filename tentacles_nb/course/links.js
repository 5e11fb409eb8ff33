// JupyterLab opens a link in place only if it drew the link itself, and asking it to shows a warning.
// Its address follows the notebook in front, so a relative link works in a tab of its own.
if (!window.tentaclesLinks && !document.body.dataset.voila) {
  window.tentaclesLinks = true;
  const follow = (event) => {
    const link = event.target.closest?.(".jp-NotebookPanel :is(.tn-course, .tn-exercise) a[href]");
    if (link) link.target = "_blank";
  };
  document.addEventListener("click", follow, true);
}
