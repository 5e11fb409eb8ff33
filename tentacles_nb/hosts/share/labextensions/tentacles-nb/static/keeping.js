// In JupyterLite, an edit is saved at once, and never over another tab's. Outputs alone are not
// saved, since a copy in the browser hides the site's later versions.
import { addBar } from "./bars.js";
import { beforeLeaving, go } from "./links.js";
import { isAsShipped, nameOf, saveAt, saveCopy, writtenIn, writtenInFile } from "./versions.js";

const PAUSE = 1000; // In typing, in milliseconds.

export function keepEdits(app, panel) {
  const { context } = panel;
  const { contents } = app.serviceManager;
  const say = addBar(panel);
  let known = writtenIn(panel); // What this tab last read from the file, or wrote to it.
  let copy; // Where this tab's work goes, once another tab has changed the file.
  let timer;

  async function keep() {
    const file = await contents.get(context.path, { content: true });
    if (context.isDisposed) return;
    const [mine, theirs] = [writtenIn(panel), writtenInFile(file.content)];
    if (mine === theirs) {
      [known, copy] = [mine, undefined];
      say();
    }
    context.model.dirty = false;
    if (copy) return saveAt(app, panel, copy);
    if (theirs !== known) return mine === known || branch();
    if (isAsShipped(panel)) {
      if (mine !== theirs) await contents.delete(context.path); // The edits were undone.
    } else if (file.last_modified === context.contentsModel.last_modified) await context.save();
    else await saveAt(app, panel, context.path); // Another tab saved, and changed only outputs.
    known = mine;
  }

  async function branch() {
    copy = await saveCopy(app, panel);
    say(`Another tab has changed this page, so your work in this tab is kept as ${nameOf(copy)}.`, {
      "Go on in that copy": () => saveAt(app, panel, copy).then(() => go(app, panel, copy)),
    });
  }

  // One tab at a time, where the browser has locks.
  const inTurn = () => navigator.locks?.request(`tentacles-nb:${context.path}`, keep) ?? keep();

  function flush() {
    if (!timer || context.isDisposed) return;
    clearTimeout(timer);
    timer = undefined;
    return inTurn().catch((error) => {
      context.model.dirty = true;
      throw error;
    });
  }

  function changed() {
    if (!context.model.dirty) return;
    if (!copy && isAsShipped(panel) && known === writtenIn(panel)) return void (context.model.dirty = false);
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE);
  }
  for (const signal of [context.model.stateChanged, context.model.contentChanged]) signal.connect(() => queueMicrotask(changed), panel);
  beforeLeaving(panel, flush);
}
