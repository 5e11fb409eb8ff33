// Shows on the Consentacle mat what a tap would do, before Python has answered it. The mat's
// `data-previews` holds the answers, so this knows no rules.
if (!window.tentaclesMat) {
  window.tentaclesMat = true;
  const HEAPS = ["trust 0", "trust 1", "pool 0", "pool 1", "pool 2", "kept 0", "kept 1"];
  const MOST_DRAWN = 16;

  // Tokens that would arrive or leave are drawn faintly.
  function drawChanges(mat) {
    for (const tokens of mat.querySelectorAll(".cs-tokens")) {
      const [count, change] = ["b", "ins"].map((tag) => Number(tokens.parentElement.querySelector(tag).textContent));
      const drawn = Math.min(count + Math.max(change, 0), MOST_DRAWN);
      while (tokens.children.length > drawn) tokens.lastChild.remove();
      while (tokens.children.length < drawn) tokens.insertAdjacentHTML("beforeend", `<svg><use href="#${tokens.dataset.token}"/></svg>`);
      [...tokens.children].forEach((token, n) => token.classList.toggle("faint", n >= drawn - Math.abs(change)));
    }
  }

  function show(mat, key) {
    const line = mat.dataset.previews.split("\n").find((each) => each.startsWith(`${key}\t`));
    if (!line) return false;
    const [changes, ...words] = line.split("\t").slice(-4);
    changes.split(" ").forEach((change, n) => {
      const mark = mat.querySelector(`[data-at="${HEAPS[n]}"] + * > ins`);
      if (mark) mark.textContent = change > 0 ? `+${change}` : change < 0 ? change : "";
    });
    const parts = mat.querySelector(".cs-preview").children;
    words.forEach((text, n) => (parts[n].textContent = text));
    parts[1].classList.toggle("oops", words[1].startsWith("OOPS"));
    drawChanges(mat);
    return true;
  }

  function chooseCard(mat, card) {
    const chosen = !card.classList.contains("picked");
    for (const other of card.parentElement.children) other.classList.toggle("picked", chosen && other === card);
    const [mine, theirs] = ["card", "theirs"].map((whose) => mat.querySelector(`.picked[data-click^="${whose}:"] b`)?.textContent ?? "");
    mat.querySelector('[data-click="play"]')?.classList.toggle("lit", Boolean(mine));
    mat.querySelector('[data-click="suggest"]')?.classList.toggle("lit", Boolean(mine && theirs));
    show(mat, `${mine}\t${theirs}`);
  }

  function step(mat, control) {
    const target = control.dataset.click;
    if (!show(mat, target)) return;
    const number = (target === "decline" ? control.previousSibling : control.parentElement).querySelector("b");
    number.textContent = target === "decline" ? 0 : Number(number.textContent) + (target.startsWith("more") ? 1 : -1);
    delete mat.dataset.previews; // They were one step from the numbers that have just changed.
  }

  function answer(control) {
    const mat = control?.closest(".cs-mat[data-previews]");
    if (mat && control.matches(".cs-slot")) chooseCard(mat, control);
    else if (mat && control.closest(".cs-options")) step(mat, control);
  }

  addEventListener("tn-press", (event) => answer(event.composedPath()[0]));
  addEventListener("tn-painted", (event) => {
    const mat = event.composedPath()[0].querySelector(".cs-mat");
    if (!mat) return;
    drawChanges(mat);
    for (const target of event.detail?.pending ?? []) answer(mat.querySelector(`[data-click="${CSS.escape(target)}"]`));
  });
}
