// Caches this release in the browser, completely or not at all, for service-worker.js to serve.

import { downloaded } from "./download.mjs";
import { pause, untilWorkerIsFreed } from "./pause.mjs";

/** @import { RuntimeParts } from "./runtime-parts.mjs" */

const SCOPE = new URL(".", location.href).href;
const WORKER = `${SCOPE}service-worker.js`;
const NOT_FOR_OFFLINE_PLAY = /^(NOTICES|app\/|codecs|peers|room-worker)|\.map\b/;
const KEPT_ONCE_USED = /^(lab|runtime\/lab|languages)/; // From then on, service-worker.js keeps each as it is fetched.
const RELEASES_KEPT = 2; // A tab that still runs the previous release may yet start the importer.
const LONGEST_WAIT = 30_000; // milliseconds

let keeping = Promise.resolve();

/** @param {Blob} blob */
async function sha256(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} release
 * @param {RuntimeParts} parts
 */
async function cacheRelease(release, parts) {
  const name = `${SCOPE} ${release}`;
  if (!(await caches.match("./", { cacheName: name }))) {
    /** @param {string} url */
    const get = async (url) => (await fetch(url)).blob();
    const [page, manifest] = await Promise.all([get(location.origin + location.pathname), get("release.json")]);
    /** @type {[url: string, blob: Blob, hash?: string][]} */
    const files = [["server.mjs", await get("server.mjs")]];
    for (const [url, hash] of Object.entries(JSON.parse(await manifest.text()).files)) {
      if (NOT_FOR_OFFLINE_PLAY.test(url) || (KEPT_ONCE_USED.test(url) && !downloaded.has(url))) continue;
      const blob = downloaded.get(url) ?? (await get(url));
      if (!url.endsWith(".pack") && !url.endsWith(release)) return; // the host has moved on to another release
      if ((await sha256(blob)) !== hash) return;
      files.push([url, blob, hash]);
    }
    if (!(await page.text()).includes(release)) return;
    const cache = await caches.open(name);
    files.push(["./", page]); // The page goes last, so its presence marks the cache as complete.
    for (const [url, blob, hash] of files) {
      const headers = { "Content-Type": blob.type, ...(hash && { "X-SHA-256": hash }) }; // service-worker.js checks it
      await cache.put(url, new Response(blob, { headers }));
    }
    const older = (await caches.keys()).filter((key) => key.startsWith(`${SCOPE} `) && key !== name);
    for (const key of older.slice(0, 1 - RELEASES_KEPT)) await caches.delete(key);
  }
  await parts.store();
  // The browser updates a service worker by itself, and to register it again would wait for that.
  if (navigator.serviceWorker.controller?.scriptURL !== WORKER) await navigator.serviceWorker.register(WORKER);
  await navigator.serviceWorker.ready;
  document.body.dataset.kept = release;
}

/**
 * Nothing is cached over plain http, in a private window or under `pygbag .`, and the game still runs.
 * @param {RuntimeParts} parts those that the page started from
 */
export async function keepOffline(parts) {
  const release = !document.body.dataset.archive && import.meta.url.split("?v=")[1];
  /** @param {unknown} error */
  const report = (error) => console.info("Not kept offline:", error);
  const caching = release && window.isSecureContext ? cacheRelease(release, parts).catch(report) : Promise.resolve();
  await (keeping = caching.then(() => {
    downloaded.clear();
    parts.close();
    return untilWorkerIsFreed();
  }));
}

/** Until it is cached, the page holds the release and its snapshots in memory. This waits for that, for a while. */
export const untilKept = () => Promise.race([keeping, pause(LONGEST_WAIT)]);
