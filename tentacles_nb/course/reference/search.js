// Hides the rules that lack a word of the query, and highlights the words in the others.
{
  // These keep a text's length, so that a place in the result is a place in the page.
  const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, " ");
  const stem = (word) => word.replace(/(?<=.{3})(?:(.)\1(?=ing|ed))?(ing|ed|al|es|e|s)$/, "$1");
  const FILLER = new Set("a an are can do does happens how i if is it my of the to what when".split(" "));

  function patterns(query) {
    const words = plain(query).replaceAll("color", "colour").split(" ").filter(Boolean);
    const telling = words.filter((word) => !FILLER.has(word));
    // R1 must not find R10.
    return (telling.length ? telling : words).map(
      (word) => new RegExp(/\d$/.test(word) ? `\\b${word}\\b` : `\\b${stem(word)}\\S*`, "gu"),
    );
  }

  function ranges(section, wanted) {
    const found = wanted.map(() => []);
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      wanted.forEach((pattern, index) => {
        for (const match of plain(node.data).matchAll(pattern)) {
          const range = new Range();
          range.setStart(node, Math.min(match.index, node.length));
          range.setEnd(node, Math.min(match.index + match[0].length, node.length));
          found[index].push(range);
        }
      });
    }
    return found;
  }

  document.addEventListener("input", ({ target }) => {
    const el = target.closest("[data-search]");
    if (!el) return;
    const [query, rulings] = el.querySelectorAll("input");
    const wanted = patterns(query.value);
    const all = [...document.querySelectorAll(`.rules-of-${el.dataset.search} > section`)];
    const hits = new Map(all.map((section) => [section, ranges(section, wanted)]));
    const score = (section) =>
      rulings.checked && !section.querySelector(".tn-ref-ruling")
        ? -1
        : hits.get(section).filter((found) => found.length).length;
    // If no rule has every word, those with the most will do.
    const best = Math.max(Math.min(1, wanted.length), ...all.map(score));
    const shown = all.filter((section) => score(section) === best);
    for (const section of all) section.hidden = !shown.includes(section);
    CSS.highlights?.set("tn-found", new Highlight(...shown.flatMap((s) => hits.get(s).flat())));
    const partly = best < wanted.length ? " with some of those words" : "";
    el.querySelector("[role=status]").textContent = !shown.length
      ? "No rule mentions that. Try another word."
      : shown.length < all.length
        ? `${shown.length} found${partly}`
        : "";
  });
}
