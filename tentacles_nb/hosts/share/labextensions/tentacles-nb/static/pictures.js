// A saved board shows its picture, where Jupyter would show its name or "model not found".
// No notebook is trusted for this: nothing runs in an <img>, and Jupyter still cleans saved HTML.
import { cellsOf, make, outputsOf, quietly } from "./page.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const SVG = "image/svg+xml";
const widgetOf = (output) => output.data[WIDGET]?.model_id;
const allOutputs = (panel) => cellsOf(panel).flatMap(outputsOf);

// As a notebook of the user's own may. One that saved its widgets' state needs no pictures.
export const holdsBoards = (panel) =>
  !panel.model.getMetadata("widgets") && allOutputs(panel).some(({ data }) => WIDGET in data && SVG in data);

export function showPictures(panel, Widget) {
  const { rendermime } = panel.content; // This notebook's own.
  let saved = new Set(); // The ids of the widgets that came with the file.

  class Picture extends Widget {
    async renderModel({ data }) {
      const src = `data:${SVG},${encodeURIComponent(data[SVG])}`;
      this.addClass("jp-RenderedSVG");
      this.node.replaceChildren(make("img", { src, alt: data["text/plain"] ?? "" }));
    }
  }
  rendermime.addFactory({ safe: true, mimeTypes: [SVG], createRenderer: () => new Picture() }, rendermime.getRank(SVG));

  const redraw = (outputs) => quietly(panel, () => outputs.forEach((output) => output.setData({ data: { ...output.data } })));

  // Jupyter takes an output's next best form while it has nothing that draws widgets.
  function drawWithoutWidgets(outputs) {
    const [factory, rank] = [rendermime.getFactory(WIDGET), rendermime.getRank(WIDGET)];
    if (factory) rendermime.removeMimeType(WIDGET);
    redraw(outputs);
    if (factory) rendermime.addFactory(factory, rank);
  }

  // A cell that was moved or pasted is drawn afresh.
  panel.model.cells.changed.connect((_, { newValues }) => {
    const outputs = newValues.filter(Boolean).flatMap(outputsOf);
    drawWithoutWidgets(outputs.filter((output) => saved.has(widgetOf(output))));
  }, panel);

  return {
    remember() {
      saved = new Set(allOutputs(panel).map(widgetOf).filter(Boolean));
      drawWithoutWidgets(allOutputs(panel).filter((output) => widgetOf(output) || SVG in output.data));
    },
    remain: () => allOutputs(panel).some((output) => saved.has(widgetOf(output))),

    // After a reload, the kernel still has the widgets. Says whether it had any.
    reconnect(comms) {
      const live = allOutputs(panel).filter((output) => widgetOf(output) in comms);
      for (const output of live) saved.delete(widgetOf(output));
      redraw(live);
      return live.length > 0;
    },
  };
}
