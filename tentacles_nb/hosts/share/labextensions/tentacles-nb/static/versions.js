// Telling one version of a notebook from another, and keeping one beside the other.
import { cellsOf, shippedAt, sourceOf } from "./page.js";

// What was written, as text to compare. Running and saving change none of it.
const written = (cells) => JSON.stringify(cells.filter(([, source]) => source.trim()));

export const writtenIn = (panel) =>
  written(cellsOf(panel).map((cell) => [cell.type, sourceOf(cell), cell.getMetadata("tags") ?? []]));

export const writtenInFile = ({ cells }) =>
  written(cells.map((cell) => [cell.cell_type, [cell.source].flat().join(""), cell.metadata.tags ?? []]));

export const isAsShipped = (panel) => writtenIn(panel) === JSON.stringify(shippedAt(panel));

export const saveAt = (app, panel, path) =>
  app.serviceManager.contents.save(path, { type: "notebook", format: "json", content: panel.model.toJSON() });

// Saves "a.ipynb" as "a.mine-1.ipynb", or with the first number that is free. Gives the path.
export async function saveCopy(app, panel) {
  const { path } = panel.context;
  const { content } = await app.serviceManager.contents.get(path.replace(/\/?[^/]*$/, ""), { content: true });
  const taken = new Set(content.map((file) => file.name));
  for (let number = 1; ; number++) {
    const copy = path.replace(/(\.mine-\d+)?\.ipynb$/, `.mine-${number}.ipynb`);
    if (!taken.has(nameOf(copy))) return saveAt(app, panel, copy).then(() => copy);
  }
}

export const nameOf = (path) => path.split("/").at(-1);
