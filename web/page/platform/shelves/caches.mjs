// The copies of the game that boot/ keeps for a quick start and for playing offline. They can only be listed and deleted.

import { SITE_ROOT } from "../../boot/download.mjs";

/** @type {import("./shelf.mjs").Shelf} */
export const caches = {
  get: async (key) => ({ key, data: new Uint8Array() }),
  async list() {
    // The snapshots come first, and then the releases, the oldest first.
    const names = ((await window.caches?.keys()) ?? []).filter((name) => name.split(" ").includes(`${SITE_ROOT}`));
    const isRelease = (/** @type {string} */ name) => Number(name.startsWith(`${SITE_ROOT}`));
    return names.sort((a, b) => isRelease(a) - isRelease(b)).map((key) => ({ key }));
  },
  async swap(key) {
    // A deleted cache keeps its space for as long as anything has it open, but a deleted entry does not.
    const cache = await window.caches.open(key);
    for (const request of (await cache.keys()).toReversed()) await cache.delete(request);
    return window.caches.delete(key);
  },
};
