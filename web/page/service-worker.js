// Answers from the releases that offline.mjs has kept. Every other file's address names its release, so only the page
// itself and server.mjs must be asked for afresh. Those come from the newest kept release if the host is away.

const PATIENCE = 4000; // milliseconds
const { scope } = registration;
const FRESH = { "": "./", "index.html": "./", "server.mjs": "server.mjs" };

async function afresh(request, name) {
  const kept = async () => {
    for (const cacheName of (await caches.keys()).filter((each) => each.startsWith(`${scope} `)).reverse()) {
      const found = await caches.match(name, { cacheName });
      if (found) return found;
    }
  };
  const asking = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asking, late]).catch(() => {});
  return answer?.status < 500 ? answer : ((await kept()) ?? asking);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const name = (url.origin + url.pathname).replace(scope, "");
  if (name in FRESH) event.respondWith(afresh(request, FRESH[name]));
  else if (url.searchParams.has("v") || name.endsWith(".pack")) {
    event.respondWith(caches.match(request).then((found) => found ?? fetch(request)));
  }
});
