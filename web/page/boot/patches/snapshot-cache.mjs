// Keeps the snapshots of Python's memory in the browser, compressed, for later visits.

import { SITE_ROOT } from "../download.mjs";

const CACHE = `snapshot of ${SITE_ROOT}`;

/**
 * A snapshot suits only the release that took it.
 * @param {string} name
 */
const addressOf = (name) => new URL(`${new URL(import.meta.url).searchParams.get("v")}-${name}`, SITE_ROOT).href;

/**
 * Resolves to nothing if the snapshot is not there, or fails zlib's checksum.
 * @param {string} name
 */
export async function loadSnapshot(name) {
  try {
    const stored = await caches.match(addressOf(name), { cacheName: CACHE });
    const inflated = stored?.body?.pipeThrough(new DecompressionStream("deflate"));
    return inflated && new Uint8Array(await new Response(inflated).arrayBuffer());
  } catch {
    return undefined;
  }
}

/**
 * Replaces all that is stored, since the snapshots of one start belong together.
 * @param {Map<string, Uint8Array<ArrayBuffer>>} snapshots by name
 */
export async function storeSnapshots(snapshots) {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) await cache.delete(request);
  for (const [name, snapshot] of snapshots) {
    const deflated = new Blob([snapshot]).stream().pipeThrough(new CompressionStream("deflate"));
    await cache.put(addressOf(name), new Response(await new Response(deflated).blob()));
  }
}

/** Resolves to whether anything was stored. */
export const forgetSnapshots = async () => globalThis.caches?.delete(CACHE).catch(() => false);
