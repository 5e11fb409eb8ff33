// "Restore this page", and word of a later version that an edited notebook hides.
import { go } from "./links.js";
import { aboutOf, quietly, setting, shippedAt } from "./page.js";
import { isAsShipped, nameOf, saveCopy } from "./versions.js";

const RESTORE = "Restore this page";
const BASED_ON = "tentacles_based_on"; // In a notebook's metadata: the checksum of the version that it began as.

// FNV-1a. A page on plain HTTP lacks the browser's own.
function checksum(text) {
  let sum = 0x811c9dc5;
  for (const letter of text) sum = Math.imul(sum ^ letter.codePointAt(0), 0x01000193);
  return (sum >>> 0).toString(16);
}

export function offerRestoring(app, panel, say, addButton, start) {
  if (!shippedAt(panel)) return;
  const { context, model } = panel;
  const latest = checksum(JSON.stringify(shippedAt(panel)));
  const mark = () => model.setMetadata(BASED_ON, latest);
  let isRestoring = false;

  async function restore() {
    if (isRestoring) return;
    if (!shippedAt(panel)) return say("This notebook has been renamed, so it has no original.", { OK: () => say() });
    if (isAsShipped(panel)) return say("This page is already as it was shipped.", { OK: () => say() });
    isRestoring = true;
    try {
      const copy = await saveCopy(app, panel);
      await (setting("inBrowser") ? dropBrowsersCopy() : putCellsBack());
      quietly(panel, mark);
      say(`The page is restored. Your version is kept as ${nameOf(copy)}.`, {
        "Open my version": () => go(app, panel, copy),
        OK: () => say(),
      });
      start();
    } catch (error) {
      say(`The page could not be restored. ${error.message}`, { OK: () => say() });
    } finally {
      isRestoring = false;
    }
  }

  async function dropBrowsersCopy() {
    await app.serviceManager.contents.delete(context.path);
    await context.revert();
  }

  async function putCellsBack() {
    const cells = shippedAt(panel).map(([kind, source, tags]) => ({
      cell_type: kind,
      source,
      metadata: tags.length ? { tags } : {},
      ...(kind === "code" && { outputs: [], execution_count: null }),
    }));
    model.fromJSON({ ...model.toJSON(), cells });
    mark();
    await context.save();
  }

  addButton(RESTORE, "Go back to the page as it was shipped. Your version is kept as a copy.", restore);
  const basedOn = model.getMetadata(BASED_ON);
  if (isAsShipped(panel)) quietly(panel, mark);
  else if (basedOn ? basedOn !== latest : !aboutOf(panel)) // Version 0.2 wrote neither.
    say("This is your edited copy, and there is a later version of the page.", {
      [RESTORE]: restore,
      "Keep mine": () => (mark(), say()),
    });
}
