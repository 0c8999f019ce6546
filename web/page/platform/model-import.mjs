// Turns the player's files into a packed model, in a worker that is thrown away afterwards.

import { SITE_ROOT } from "../boot/download.mjs";
import { untilKept } from "../boot/offline-cache.mjs";
import { untilWorkerIsFreed } from "../boot/pause.mjs";
import { fill, text } from "../text.mjs";
import { current } from "./language.mjs";

/** @type {(() => void) | undefined} */
let cancel;

export const cancelImport = () => cancel?.();

/**
 * Resolves to the model, or to no bytes if the import is cancelled.
 * @param {string} archive
 * @param {import("./files.mjs").NamedFile[]} files
 * @param {(fraction: number, status: string) => void} onProgress
 * @returns {Promise<Uint8Array>}
 */
export async function importModel(archive, files, onProgress) {
  const isCancelled = await new Promise((resolve) => {
    cancel = () => resolve(true);
    untilKept().then(() => resolve(false)); // The page's memory would not stretch to both at once.
  });
  if (isCancelled) return new Uint8Array();
  const first = await runWorker({ archive, files }, onProgress);
  return first.images ? (await runWorker({ archive, files, images: first.images }, onProgress)).model : first.model;
}

/**
 * A worker gives the model, or else the large images that another is to begin with.
 * @param {object} request
 * @param {(fraction: number, status: string) => void} onProgress
 * @param {number} retries that are left, for a worker whose script does not load
 * @returns {Promise<{ model: Uint8Array, images?: object[] }>}
 */
function runWorker(request, onProgress, retries = 2) {
  const worker = new Worker(new URL("import-worker.mjs", SITE_ROOT), { type: "module" });
  return new Promise((resolve, reject) => {
    cancel = () => resolve({ model: new Uint8Array() });
    worker.onerror = (event) => {
      worker.terminate();
      if (event.message) reject(new Error(fill(text.import_failed, { cause: event.message })));
      else if (retries) resolve(runWorker(request, onProgress, retries - 1));
      else reject(new Error(text.importer_missing));
    };
    worker.onmessage = ({ data }) => {
      if (data.progress) onProgress(data.progress[0], data.progress[1]);
      else if (data.problem) reject(new Error(data.problem));
      else resolve(data);
    };
    worker.postMessage({ ...request, sentences: text, catalogue: current.catalogue });
  }).finally(() => {
    worker.onmessage = null;
    worker.terminate();
    return untilWorkerIsFreed();
  });
}
