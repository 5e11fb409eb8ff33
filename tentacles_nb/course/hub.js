// Points a hub's first link at the next thing to do. A stop is [id, title, words, href].
{
  function point() {
    const { stars } = window.tentaclesProgress.read();
    for (const link of document.querySelectorAll("[data-stops]")) {
      const [stops, [beginning, end]] = [link.dataset.stops, link.dataset.ends].map((text) => JSON.parse(text));
      const next = stops.find(([id]) => !stars[id]);
      const begun = stops.some(([id]) => stars[id]);
      const [title, words, href] = !begun ? beginning : next ? [`Go on: ${next[1]}`, next[2], next[3]] : end;
      if (link.getAttribute("href") === href && link.firstChild.textContent === title) continue;
      [link.firstChild.textContent, link.lastChild.textContent] = [title, words];
      link.setAttribute("href", href);
    }
  }
  addEventListener("tentacles-progress", point);
  point();
}
