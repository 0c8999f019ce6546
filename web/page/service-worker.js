// Serves the releases that boot/offline-cache.mjs has cached. Only the page and server.mjs have no release in their
// URLs, so they come from the network, or from the newest cached release if the host cannot be reached.

const TIMEOUT = 4000; // milliseconds
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** @type {Record<string, string>} */
const UNVERSIONED = { "": "./", "index.html": "./", "server.mjs": "server.mjs" };

/**
 * @param {Request} request
 * @param {string} name
 */
async function networkFirst(request, name) {
  const fromCache = async () => {
    for (const cacheName of (await caches.keys()).filter((each) => each.startsWith(`${scope} `)).reverse()) {
      const found = await caches.match(name, { cacheName });
      if (found) return found;
    }
  };
  const fetching = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, TIMEOUT));
  const response = await Promise.race([fetching, timeout]).catch(() => undefined);
  return response && response.status < 500 ? response : ((await fromCache()) ?? fetching);
}

/** @param {Response} response */
async function isIntact(response) {
  const wanted = response.headers.get("X-SHA-256");
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return !wanted || wanted === [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A language, or a part of Code a bot, joins the newest release once it has been used, and then works offline too.
 * @param {Request} request
 */
async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok && /^(lab|runtime\/lab|languages)/.test(request.url.replace(scope, ""))) {
    const [copy, names] = [response.clone(), await caches.keys()];
    const newest = names.filter((each) => each.startsWith(`${scope} `)).pop();
    if (newest) await (await caches.open(newest)).put(request, copy).catch(() => {});
  }
  return response;
}

/**
 * A damaged file is fetched again. Its release is then marked as incomplete, so that the page caches it anew.
 * @param {Request} request
 */
async function cacheFirst(request) {
  const found = await caches.match(request).catch(() => {});
  if (!found) return fetchAndKeep(request);
  if (await isIntact(found).catch(() => false)) return found;
  const fresh = await fetch(request, { cache: "reload" });
  for (const cacheName of (await caches.keys()).filter((each) => each.startsWith(`${scope} `))) {
    const cache = await caches.open(cacheName);
    if (await cache.delete(request)) await cache.delete("./");
  }
  return fresh;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const name = (url.origin + url.pathname).replace(scope, "");
  if (name in UNVERSIONED) event.respondWith(networkFirst(request, UNVERSIONED[name]));
  else if (url.searchParams.has("v") || name.endsWith(".pack")) event.respondWith(cacheFirst(request));
});
