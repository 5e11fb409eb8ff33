// Version 0.2 had each page at its notebook's address. A link from outside to that address leads
// to the page, unless this browser has edited the notebook. lite.py calls this with the pages' paths.
async (pages) => {
  const root = new URL("..", location.href);
  const query = new URLSearchParams(location.search);
  const path = query.get("path");
  if (!pages.includes(path) || query.has("edit") || document.referrer.startsWith(root)) return;

  const done = (asked) => new Promise((resolve, reject) => Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject }));
  const name = `JupyterLite Storage - ${root.pathname}`;
  if ((await indexedDB.databases()).some((each) => each.name === name)) {
    const database = await done(indexedDB.open(name));
    const has = database.objectStoreNames.contains("files") && done(database.transaction("files").objectStore("files").count(path));
    database.close();
    if (await has) return;
  }
  location.replace(new URL(path.split("/").map(encodeURIComponent).join("/").replace(/ipynb$/, "html") + location.hash, root));
}
