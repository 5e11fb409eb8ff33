// A shipped cell can't be cut, deleted or turned into another kind by a slip of the finger.
// Its text can still be edited, and Jupyter's own `deletable: false` marks it.
import { cellsOf, quietly, shippedAt, sourceOf } from "./page.js";

const REFUSE = "tentacles-nb:refuse-key";
const COMMAND_MODE = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite)";
const RESHAPING = [..."YMR123456XV", "Shift M"]; // Jupyter itself refuses D, D.
const isLocked = (cell) => cell?.getMetadata("deletable") === false;
const refusals = new WeakMap(); // By each notebook's panel.

// These selectors are narrower than those of Jupyter's own shortcuts, and so win.
export function bindStrayKeys({ commands, shell }) {
  commands.addCommand(REFUSE, { execute: () => refusals.get(shell.currentWidget)?.() });
  const bind = (key, kind) => commands.addKeyBinding({ command: REFUSE, keys: [key], selector: `${COMMAND_MODE}${kind}` });
  for (const key of RESHAPING) bind(key, "[data-locked] :focus");
  bind("Enter", '[data-locked="markdown"] .jp-Cell:focus');
}

// Gives a function that locks each cell that is as it was shipped.
export function lockCells(panel, say, addButton) {
  const notebook = panel.content;
  const button = addButton("Unlock cells", "Let the page's own cells be cut, deleted or changed in kind.", unlock);

  function update() {
    const cell = notebook.activeCell?.model;
    if (isLocked(cell)) notebook.node.dataset.locked = cell.type;
    else delete notebook.node.dataset.locked;
    button.setHidden(!cellsOf(panel).some(isLocked));
  }

  function unlock() {
    quietly(panel, () => cellsOf(panel).forEach((cell) => isLocked(cell) && cell.deleteMetadata("deletable")));
    say();
    update();
  }

  refusals.set(panel, () => say("That key would change a cell of the page, so it was ignored.", { "Unlock cells": unlock, OK: () => say() }));
  notebook.activeCellChanged.connect(update, panel);
  return function lock() {
    const shipped = new Set(shippedAt(panel)?.map(([, source]) => source));
    quietly(panel, () => cellsOf(panel).forEach((cell) => shipped.has(sourceOf(cell)) && cell.setMetadata("deletable", false)));
    update();
  };
}
