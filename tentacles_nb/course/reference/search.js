// Shows the rules that have most of the query's words, the best first, and highlights the words.
{
  const FILLER = new Set(
    `a an any anything are at be can could do does for from get go goes happen happens have how i if in is it may me my
     of on or our should the there to we what when where which who why with you your`.split(/\s+/),
  );
  const WORD = /[\p{L}\p{N}]+/gu;
  const stem = (word) =>
    word
      .toLowerCase()
      .replace("color", "colour")
      .replace(/ies$/, "y")
      .replace(/(?<=.{3})(?:(.)\1(?=ing|ed))?(ally|ing|ed|al|es|e|s)$/, "$1");

  // A rule's words, each with its weight and place. "Face up" is also the one word "faceup".
  function index(section) {
    const words = [];
    const add = (text, weight, node) => {
      const found = [...text.matchAll(WORD)];
      found.forEach((match, at) => {
        for (const last of found.slice(at, at + (node ? 2 : 1))) {
          const word = last === match ? match[0] : match[0] + last[0];
          const place = { node, from: match.index, to: last.index + last[0].length };
          words.push({ spelt: word.toLowerCase(), stem: stem(word), joined: last !== match, weight, ...place });
        }
      });
    };
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const within = (selector) => node.parentElement.closest(selector);
      if (!within(".tn-ref-try")) add(node.data, within("h2") ? 4 : within(".tn-ref-ruling") ? 1 : 2, node);
    }
    add(section.dataset.keywords ?? "", 3);
    return words;
  }

  // Whether one letter more, less or different turns one word into the other.
  function isTypo(a, b) {
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] ? [[2, 2]] : [];
    return [[1, 0], [0, 1], [1, 1], ...swapped].some(([i, j]) => a.slice(at + i) === b.slice(at + j));
  }

  // For each rule, its words that match this one. R1 must not find R10.
  function matches(typed, indexes) {
    const wanted = stem(typed);
    const whole = /\d$/.test(wanted);
    const tests = [
      (word) => word.stem === wanted || (!whole && !word.joined && word.stem.startsWith(wanted)),
      (word) => !whole && word.stem.startsWith(wanted),
      (word) => !whole && typed.length > 4 && (isTypo(word.stem, wanted) || isTypo(word.spelt, typed)),
    ];
    const found = tests.map((test) => indexes.map((words) => words.filter(test)));
    return found.find((each) => each.flat().length) ?? found[0];
  }

  const rulebooks = new WeakMap(); // Each one's sections in their own order, and their words.

  document.addEventListener("input", ({ target }) => {
    const el = target.closest("[data-search]");
    const book = el && document.querySelector(`.rules-of-${el.dataset.search}`);
    if (!book) return;
    if (!rulebooks.has(book)) rulebooks.set(book, [[...book.children], [...book.children].map(index)]);
    const [sections, indexes] = rulebooks.get(book);
    const [query, rulings] = el.querySelectorAll("input");
    if (document.body.dataset.page) history.replaceState({ search: [query.value, rulings.checked] }, "");
    const typed = query.value.toLowerCase().match(WORD) ?? [];
    const telling = typed.filter((word) => !FILLER.has(word));
    const wanted = (telling.length ? telling : typed).slice(0, 12).map((word) => matches(word, indexes));
    const rules = sections.map((section, at) => {
      const hits = wanted.map((each) => each[at]);
      const allowed = !rulings.checked || section.querySelector(".tn-ref-ruling");
      const score = hits.reduce((sum, words) => sum + Math.max(0, ...words.map((word) => word.weight)), 0);
      return { section, hits: hits.flat(), score, count: allowed ? hits.filter((words) => words.length).length : -1 };
    });
    const most = Math.max(Math.min(1, wanted.length), ...rules.map((rule) => rule.count));
    const shown = rules.filter((rule) => rule.count === most);
    for (const rule of rules) rule.section.hidden = !shown.includes(rule);
    book.append(...rules.sort((a, b) => b.score - a.score || b.hits.length - a.hits.length).map((rule) => rule.section));
    const places = shown.flatMap((rule) => rule.hits).filter((word) => word.node);
    const ranges = places.map(
      ({ node, from, to }) => new StaticRange({ startContainer: node, startOffset: from, endContainer: node, endOffset: to }),
    );
    CSS.highlights?.set("tn-found", new Highlight(...ranges));
    const partly = most < wanted.length ? " with some of those words" : "";
    el.querySelector("[role=status]").textContent = !shown.length
      ? "No rule mentions that. Try another word."
      : shown.length < rules.length
        ? `${shown.length} found${partly}`
        : "";
  });

  // Back from "Try it" finds the search as it was left.
  function restore() {
    const [query, rulings] = document.querySelectorAll("[data-search] input");
    if (!query || query.value || rulings.checked || !history.state?.search) return;
    [query.value, rulings.checked] = history.state.search;
    query.dispatchEvent(new Event("input", { bubbles: true }));
  }
  addEventListener("tn-painted", restore);
}
