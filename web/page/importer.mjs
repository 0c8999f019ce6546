// Files from the player, through a throwaway worker, into a packed model.

import { Failure } from "./download.mjs";

const MOST_FILES = 5001; // one more than the game takes, so that it says why
let worker;

/** Start Python while the player is still choosing a file. */
export function warmUp() {
  if (worker) return;
  worker = new Worker(new URL("import-worker.mjs", import.meta.url), { type: "module" });
  worker.postMessage({ archive: document.body.dataset.archive });
}

export function coolDown() {
  worker?.terminate();
  worker = undefined;
}

/** Each file is a `name`, which may have folders in it, and a Blob of `data`. */
export function importModel(files, report) {
  warmUp();
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Failure("The importer could not start. Check your connection, and try again."));
    worker.onmessage = ({ data: { progress, model, problem } }) => {
      if (progress) report(...progress);
      else if (model) resolve(model);
      else reject(new Failure(problem));
    };
    worker.postMessage({ files });
  }).finally(coolDown);
}

export const pickedFiles = (list) => [...list].map((file) => ({ name: file.name, data: file }));

/** Those of a drop, with folders opened. Call it during the event. */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(transfer.files);
  const files = [];
  for (const entry of entries) { // which grows as folders are opened
    if (files.length === MOST_FILES) break;
    if (entry.isFile) files.push({ name: entry.fullPath.slice(1), data: await ask(entry, "file") });
    else entries.push(...(await contents(entry.createReader())));
  }
  return files;
}

const ask = (owner, method) => new Promise((resolve, reject) => owner[method](resolve, reject));

/** A folder's reader gives its entries a batch at a time. */
async function contents(reader) {
  const batch = await ask(reader, "readEntries");
  return batch.length ? [...batch, ...(await contents(reader))] : [];
}
