// Keeps this release in the browser, whole or not at all, for service-worker.js to answer from.

import { downloaded } from "./download.mjs";

const SCOPE = new URL(".", location).href;
const KEPT = 2; // releases: a tab that is still on the last one may yet start the importer

async function sha256(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function keep(release) {
  const name = `${SCOPE} ${release}`;
  if (!(await caches.match("./", { cacheName: name }))) {
    const get = async (url) => (await fetch(url)).blob();
    const [page, list] = await Promise.all([get("./" + location.pathname.split("/").at(-1)), get("release.json")]);
    const files = [["server.mjs", await get("server.mjs")]];
    for (const [url, hash] of Object.entries(JSON.parse(await list.text()).files)) {
      files.push([url, downloaded.get(url) ?? (await get(url))]);
      if (!url.endsWith(".pack") && !url.endsWith(release)) return; // the host has moved on to another release
      if ((await sha256(files.at(-1)[1])) !== hash) return;
    }
    if (!(await page.text()).includes(release)) return;
    const cache = await caches.open(name);
    for (const [url, blob] of [...files, ["./", page]]) await cache.put(url, new Response(blob)); // the page marks it whole
    const older = (await caches.keys()).filter((each) => each.startsWith(`${SCOPE} `) && each !== name);
    for (const each of older.slice(0, 1 - KEPT)) await caches.delete(each);
  }
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  document.body.dataset.kept = release;
}

/** Plain http on a network, a private window and `pygbag .` keep nothing, and play just as well. */
export async function keepOffline() {
  const release = document.body.dataset.archive.split("?v=")[1];
  if (release && window.isSecureContext) await keep(release).catch((error) => console.info("Not kept offline:", error));
  downloaded.clear();
}
