// Words and buttons that float at the foot of a notebook.
import { make } from "./page.js";

// Gives a function that fills the bar, with buttons by their labels. With no words, it hides.
export function addBar(panel) {
  const bars = panel.node.querySelector(".tn-lab-bars") ?? panel.node.appendChild(make("div", { className: "tn-lab-bars" }));
  const bar = bars.appendChild(make("div", { className: "tn-lab-bar", role: "status" }));
  return function say(words, buttons = {}) {
    const made = Object.entries(buttons).map(([label, onclick]) => make("button", { onclick }, label));
    bar.replaceChildren(...(words ? [make("span", {}, words), make("div", {}, ...made)] : []));
  };
}
