// node rehearsal.mjs SHARED OWN_FILES: runs rehearsal.py in the Pyodide that is in SHARED.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process, { argv } from "node:process";
import { pathToFileURL } from "node:url";

// Node.js would print the failing line of Pyodide, which is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [shared, own] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(shared, "pyodide.mjs")));
const pyodide = await loadPyodide({ stdin: () => null });
pyodide.mountNodeFS("/shared", shared);
pyodide.mountNodeFS("/course", own);
pyodide.unpackArchive(new Uint8Array(readFileSync(join(shared, "packages.zip"))), "zip", { extractDir: "/" });
await pyodide.pyimport("tentacles_nb.hosts.site.rehearsal").rehearse("/shared");
