// Gives out what offline.js stored. It is the same for every build, and never touches that store.
/* global importScripts */
const PATIENCE = 3000; // For a network that is there in name only.
const { scope } = self.registration;
const AWAY = `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>No connection</title>
<body style="font: 1.1rem/1.6 system-ui; margin: 18vh 1rem; text-align: center">
<h1>This page needs a connection</h1><p><a href="#" onclick="history.back(); return false">Go back</a>`;

async function answer(request, path) {
  const stored = await caches.match(scope + path.replace(/(^|\/)$/, "$1index.html"));
  // These have their version in their names. Anything else may have a newer one.
  if (stored && /^(app|static)\/.*(?<!lock\.json)$/.test(path)) return stored;
  const fresh = fetch(request, stored && { cache: "no-cache" });
  if (!stored) {
    const away = () => new Response(AWAY, { headers: { "Content-Type": "text/html" } });
    return request.mode === "navigate" ? fresh.catch(away) : fresh;
  }
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, stored));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : stored), () => stored), late]);
}

addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const path = url.slice(scope.length).replace(/[?#].*/, "");
  if (method === "GET" && url.startsWith(scope) && !path.startsWith("api/")) event.respondWith(answer(event.request, path));
});

// It takes the rest, which is a notebook's use of its files, and puts this worker in charge at once.
importScripts("jupyterlite-service-worker.js");
