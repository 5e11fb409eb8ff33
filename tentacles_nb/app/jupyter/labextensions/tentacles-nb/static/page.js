// What the extension's parts all ask of the page.

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

// `tentacles-nb lab` and `tentacles-nb site` set these. Any other server has none.
export const setting = (name) => config.tentaclesNb?.[name];
// Jupyter Notebook gives each document a page of its own.
export const isOnePageEach = config.notebookPage === "notebooks";
export const baseUrl = config.baseUrl;

export const cellsOf = (panel) => [...(panel.model?.cells ?? [])];
export const sourceOf = (cell) => cell.sharedModel.getSource();
export const isOurs = (panel) => cellsOf(panel).some((cell) => /\b(from|import) tentacles_nb\b/.test(sourceOf(cell)));

export function outputsOf(cell) {
  return Array.from({ length: cell.outputs?.length ?? 0 }, (_, n) => cell.outputs.get(n));
}

export async function until(panel, condition) {
  while (!panel.isDisposed && !condition()) await new Promise((resolve) => setTimeout(resolve, 100));
}

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
