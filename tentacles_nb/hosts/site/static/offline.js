// Stores a game's pages and Python, for service-worker.js to give out when the host is away.
// A browser allows that only over HTTPS, or on its own computer.
const keeping = new Map(); // Whether each list of files is stored.

async function keep({ root, version, offline }) {
  // At the address that JupyterLite registers, or each would put the other out.
  await navigator.serviceWorker.register(`${root}service-worker.js?enableCache=false`);
  const family = `tentacles-nb ${root} `;
  const cache = await caches.open(family + version);
  if (!(await cache.match(root + offline))) {
    const list = await fetch(root + offline);
    const files = (await list.clone().json()).map((path) => root + path);
    const add = async (file) => (await cache.match(file)) ?? cache.add(new Request(file, { cache: "no-cache" }));
    await Promise.all(files.map(add));
    await cache.put(root + offline, list);
    for (const name of await caches.keys()) if (name.startsWith(family) && name !== family + version) await caches.delete(name);
  }
  await navigator.serviceWorker.ready;
}

export async function keepOffline(host) {
  const { body } = document;
  if (!keeping.has(host.offline)) keeping.set(host.offline, keep(host).then(() => true, () => false));
  body.toggleAttribute("data-works-offline", await keeping.get(host.offline));
}
