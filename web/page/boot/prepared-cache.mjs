// Keeps what a first visit works out, so that later ones need not: each pack decompressed, and snapshots of Python's
// memory.

import { SITE_ROOT } from "./download.mjs";

const CACHE = `snapshot of ${SITE_ROOT}`;

/**
 * A key includes a hash of what it was made from. Resolves to a Response, or to nothing.
 * @param {string} key
 */
export const loadPrepared = async (key) =>
  globalThis.caches?.match(new URL(key, SITE_ROOT), { cacheName: CACHE }).catch(() => undefined);

/**
 * `wanted` maps each key to the chunks to store, or to nothing for one that stays as it is. Other keys are deleted.
 * @param {Map<string, BlobPart[] | undefined>} wanted
 */
export async function storePrepared(wanted) {
  const cache = await caches.open(CACHE);
  const entries = new Map([...wanted].map(([key, chunks]) => [new URL(key, SITE_ROOT).href, chunks]));
  for (const request of await cache.keys()) if (!entries.has(request.url)) await cache.delete(request);
  for (const [url, chunks] of entries) if (chunks) await cache.put(url, new Response(new Blob(chunks)));
}

/** Resolves to whether anything was stored. */
export const forgetPrepared = async () => globalThis.caches?.delete(CACHE).catch(() => false);
