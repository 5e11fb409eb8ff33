// What is wrong with the layout inside an element, one line for each fault. layout.py lists the kinds.
async (selector) => {
  // Boards that measure themselves do so in the frame after a change of size.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const root = document.querySelector(selector);
  const FINGER = 44;
  const SMALLEST_TYPE = 11;
  const LONGEST_WORD = 16; // A longer one, such as an address, may be broken across lines.
  const SLACK = 1.5;
  const CONTROLS = "a[href], button, summary, select, input, textarea, [data-click]";
  const found = new Set();
  const remembered = (find, known = new Map()) => (key) => (known.has(key) ? known : known.set(key, find(key))).get(key);
  const READ = "display position clipPath overflowX overflowY backgroundColor backgroundImage borderRightWidth fontSize hyphens".split(" ");
  const style = remembered((element, all = getComputedStyle(element)) => Object.fromEntries(READ.map((name) => [name, all[name]])));
  const box = remembered((element) => element.getBoundingClientRect());
  const quoted = (text) => `"${text.trim().replace(/\s+/g, " ").slice(0, 40)}"`;
  const named = (element) => [element.localName, ...[...element.classList].slice(0, 2)].join(".");
  const lineage = remembered((element) => (element && element !== document.body ? [element, ...lineage(element.parentElement)] : []));

  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();

  // Words for screen readers alone are clipped to nothing on purpose.
  const isSeen = remembered((element) =>
    lineage(element).find((each) => style(each).display !== "contents")
      ?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !lineage(element).some((each) => style(each).clipPath === "inset(50%)"));

  function rectsOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 0.5);
  }

  // A line's box has room above and below that its letters don't use.
  function ink({ left, right, top, bottom, height }) {
    return { left, right, top: top + height * 0.22, bottom: bottom - height * 0.18 };
  }

  const outside = (a, b, x, y) =>
    (x && Math.max(b.left - a.left, a.right - b.right) > SLACK) || (y && Math.max(b.top - a.top, a.bottom - b.bottom) > SLACK);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const isDrawn = ({ backgroundColor, backgroundImage, borderRightWidth }) =>
    backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || borderRightWidth !== "0px";
  const floats = (element) =>
    element.matches("dialog, [popover], [data-floats]") || ["fixed", "sticky"].includes(style(element).position);

  function checkEdges(node, lines) {
    let placed = false; // A badge may be placed over its card's edge.
    for (const holder of lineage(node.parentElement)) {
      const { overflowX, overflowY, display, position } = style(holder);
      const past = (x, y) => lines.some((line) => outside(line, box(holder), x, y));
      if (display === "inline" || display === "contents") continue;
      if (past(overflowX !== "visible", overflowY !== "visible")) return found.add(`cut: ${quoted(node.data)} by ${named(holder)}`);
      if (!placed && isDrawn(style(holder)) && past(true, true)) return found.add(`spills: ${quoted(node.data)} out of ${named(holder)}`);
      if (position === "fixed") break;
      placed ||= position === "absolute";
    }
    if (lines.some((line) => line.left + scrollX < -SLACK)) found.add(`cut: ${quoted(node.data)} by the window`);
  }

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    const lines = node.data.trim() ? rectsOf(node).map(ink) : [];
    if (!lines.length || !isSeen(parent) || parent.closest("details:not([open]) > :not(summary)")) continue;
    const isDrawing = parent.closest("svg");
    checkEdges(node, lines);
    if (!isDrawing && parseFloat(style(parent).fontSize) < SMALLEST_TYPE) found.add(`tiny: ${quoted(node.data)} in ${named(parent)}`);
    if (lines.length > 1 && style(parent).hyphens !== "auto" && !parent.closest("pre"))
      for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu))
        if (word.length <= LONGEST_WORD && new Set(rectsOf(node, index, index + word.length).map((rect) => rect.top)).size > 1)
          found.add(`broken word: ${quoted(word)} in ${named(parent)}`);
    const layer = lineage(parent).find(floats);
    texts.push(...lines.map((line) => ({ ...line, node, layer })));
  }

  texts.sort((a, b) => a.top - b.top);
  texts.forEach((a, index) => {
    for (let next = index + 1; next < texts.length && texts[next].top < a.bottom - SLACK; next++) {
      const b = texts[next];
      if (a.node !== b.node && a.layer === b.layer && Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK)
        found.add(`overlap: ${quoted(a.node.data)} and ${quoted(b.node.data)}`);
    }
  });

  for (const element of [root, ...root.querySelectorAll(":not(svg *)")]) {
    if (element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight) continue;
    const { overflowX, overflowY } = style(element);
    const wide = scrolls(overflowX) && element.scrollWidth - element.clientWidth > SLACK;
    const tall = scrolls(overflowY) && element.scrollHeight - element.clientHeight > SLACK;
    if ((wide || tall) && !element.matches("body, textarea") && isSeen(element)) found.add(`scrolls inside: ${named(element)}`);
  }
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) {
    const past = [...root.querySelectorAll("*")].findLast((each) => box(each).right + scrollX > page.clientWidth + 0.5 && isSeen(each));
    found.add(`scrolls sideways: ${past ? named(past) : "the page"}`);
  }

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const words = (element) => element.textContent.trim();
  for (const control of root.querySelectorAll(CONTROLS)) {
    if (!isSeen(control) || control.closest("details:not([open]) > :not(summary)")) continue;
    if (control.matches("select")) {
      ruler.font = getComputedStyle(control).font;
      const [shown, ARROW] = [control.selectedOptions[0]?.text ?? "", 24];
      if (ruler.measureText(shown).width > control.clientWidth - ARROW) found.add(`cut: ${quoted(shown)} by ${named(control)}`);
    }
    const block = lineage(control).find((each) => style(each).display !== "inline");
    const inSentence = control.matches("a") && block !== control && words(block ?? document.body) !== words(control);
    const { width, height } = box((control.matches("[type=checkbox], [type=radio]") && control.labels[0]) || control);
    if (!inSentence && Math.min(width, height) < FINGER - 0.5)
      found.add(`small control: ${named(control)} ${quoted(control.ariaLabel ?? (words(control) || control.name || ""))} is ${Math.round(width)} by ${Math.round(height)}`);
  }
  return [...found];
}
