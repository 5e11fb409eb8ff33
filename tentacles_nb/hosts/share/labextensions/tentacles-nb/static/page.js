// What the extension's parts all ask of the page.

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

// `tentacles-nb lab` and `tentacles-nb site` set these. Any other server has none.
export const setting = (name) => config.tentaclesNb?.[name];
// Jupyter Notebook gives each document a page of its own.
export const isOnePageEach = config.notebookPage === "notebooks";
export const baseUrl = config.baseUrl;
export const hasExtension = (name) => config.federated_extensions?.some((each) => each.name === name) ?? true;

// The kind, source and tags of each cell that was shipped at this notebook's path, if any was.
export const shippedAt = (panel) => setting("shipped")?.[panel.context.path];
export const cellsOf = (panel) => [...(panel.model?.cells ?? [])];
export const sourceOf = (cell) => cell.sharedModel.getSource();
export const hasTag = (cell, tag) => [cell.getMetadata("tags")].flat().includes(tag);
export const aboutOf = (panel) => panel.model?.getMetadata("tentacles");

// By its path too, since a copy that was edited under version 0.2 doesn't say what it is.
export const isOurs = (panel) =>
  Boolean(aboutOf(panel) || panel.model?.getMetadata("voila")?.template === "tentacles" || shippedAt(panel));

export function outputsOf(cell) {
  return Array.from({ length: cell.outputs?.length ?? 0 }, (_, n) => cell.outputs.get(n));
}

// For a change that is not the user's, and so needs no saving.
export function quietly({ model }, change) {
  const { dirty } = model;
  change();
  model.dirty = dirty;
}

export async function until(panel, condition) {
  while (!panel.isDisposed && !condition()) await new Promise((resolve) => setTimeout(resolve, 100));
}

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
