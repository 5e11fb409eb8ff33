// A guess and its verdict. The browser stores the guess in words, so that it outlasts a change in
// the other options.
if (!window.tentaclesGuesses) {
  const SKIPPED = "(skipped)";
  const made = (window.tentaclesGuesses = new Map());
  const shown = new Set();

  function guessOf(key) {
    try {
      return made.get(key) ?? sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "";
    } catch {
      return "";
    }
  }

  function draw(part) {
    const { guess, verdict, options, remarks } = part.dataset;
    const words = guessOf(guess ?? verdict);
    const isGuess = (guess ? JSON.parse(options) : Object.keys(JSON.parse(remarks))).includes(words);
    const waiting = !isGuess && words !== SKIPPED;
    const told = isGuess ? `You guessed ${words}.` : "You didn't guess.";
    if (guess) {
      part.toggleAttribute("data-unguessed", waiting);
      part.lastElementChild.textContent = waiting ? "The rest of the page waits for your guess." : `${told} Read on to see.`;
    } else {
      [part.firstElementChild.hidden, part.lastElementChild.hidden] = [!waiting, waiting];
      part.querySelector(".tn-answer span").textContent = isGuess ? ` ${told} ${JSON.parse(remarks)[words]}` : "";
    }
  }

  addEventListener("tn-painted", (event) => {
    for (const part of event.composedPath()[0].querySelectorAll("[data-guess], [data-verdict]")) {
      if (!shown.has(part)) draw(part);
      shown.add(part);
    }
  });

  addEventListener("click", (event) => {
    const control = event.composedPath().find((each) => each.dataset?.guessDoes);
    if (!control || event.detail > 1) return; // A second press would undo the first.
    const part = control.closest("[data-guess]");
    const chosen = JSON.parse(part.dataset.options)[new FormData(part.firstElementChild).get("guess")];
    const words = { guess: chosen, skip: SKIPPED, again: "" }[control.dataset.guessDoes];
    if (words === undefined) return void (part.lastElementChild.textContent = "Choose an answer first.");
    made.set(part.dataset.guess, words);
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(part.dataset.guess, words);
    } catch {
      // Blocked storage breaks nothing.
    }
    shown.forEach(draw);
    part.closest(".tn-surface").focus({ preventScroll: true });
  });
}
