// A saved board shows its picture, where Jupyter would show its name or "model not found".
// No notebook is trusted for this: nothing runs in an <img>, and Jupyter still cleans saved HTML.
import { cellsOf, isOurs, make, outputsOf } from "./page.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const SVG = "image/svg+xml";
const PICTURE = "application/vnd.tentacles-nb.picture";
const widgetOf = (output) => output.data[WIDGET]?.model_id;

export function showPictures(panel) {
  const { rendermime } = panel.content;
  const outputs = () => cellsOf(panel).flatMap(outputsOf);
  let saved; // The ids of the widgets that came with the file, once it has been read.

  const prefer = rendermime.preferredMimeType.bind(rendermime);
  rendermime.preferredMimeType = (bundle, safety) => {
    const { [WIDGET]: widget, ...still } = bundle;
    const isLive = widget && saved && !saved.has(widget.model_id);
    if (isLive || !(widget || SVG in bundle) || !isOurs(panel)) return prefer(bundle, safety);
    return SVG in still && safety !== "any" ? PICTURE : prefer(still, safety);
  };
  rendermime.addFactory({
    safe: true,
    mimeTypes: [PICTURE],
    createRenderer(options) {
      const renderer = rendermime.getFactory(SVG).createRenderer(options);
      renderer.render = async ({ data }) => {
        const src = `data:${SVG},${encodeURIComponent(data[SVG])}`;
        renderer.node.replaceChildren(make("img", { src, alt: data["text/plain"] ?? "" }));
      };
      return renderer;
    },
  });

  return {
    remember: () => (saved = new Set(outputs().map(widgetOf).filter(Boolean))),
    remain: () => outputs().some((output) => saved.has(widgetOf(output))),

    // After a reload, the kernel still has the widgets. Says whether it had any.
    reconnect(comms) {
      const live = outputs().filter((output) => widgetOf(output) in comms);
      const { dirty } = panel.model;
      for (const output of live) {
        saved.delete(widgetOf(output));
        output.setData({ data: { ...output.data } });
      }
      panel.model.dirty = dirty;
      return live.length > 0;
    },
  };
}
