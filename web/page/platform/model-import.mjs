// Turns the player's files into a packed model, in a worker that is thrown away afterwards.

import { SITE_ROOT } from "../boot/download.mjs";
import { text } from "../text.mjs";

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
export function importModel(archive, files, onProgress) {
  const worker = new Worker(new URL("import-worker.mjs", SITE_ROOT), { type: "module" });
  return new Promise((resolve, reject) => {
    cancel = () => resolve(new Uint8Array());
    worker.onerror = () => reject(new Error(text.importer_missing));
    worker.onmessage = ({ data: { progress, model, problem } }) => {
      if (progress) onProgress(progress[0], progress[1]);
      else if (model) resolve(model);
      else reject(new Error(problem));
    };
    worker.postMessage({ archive, files });
  }).finally(() => {
    worker.onmessage = null;
    worker.terminate();
  });
}
