// Turns the player's files into a packed model, in a worker that is thrown away afterwards.

import { Failure, SITE_ROOT } from "../boot/download.mjs";

/** @import { OnProgress } from "../boot/python-loader.mjs" */

/** @typedef {{ name: string, data: Blob }} NamedFile Its name may include folders. */

const MAX_FILES = 5001; // one more than the game accepts, so that the game reports the limit
/** @type {Worker | undefined} */
let worker;

export function stopWorker() {
  worker?.terminate();
  worker = undefined;
}

/**
 * @param {NamedFile[]} files
 * @param {OnProgress} onProgress
 * @returns {Promise<{ model: Uint8Array<ArrayBuffer>, name: string }>}
 */
export function importModel(files, onProgress) {
  const started = new Worker(new URL("import-worker.mjs", SITE_ROOT), { type: "module" });
  worker = started;
  return new Promise((resolve, reject) => {
    started.onerror = () => reject(new Failure("The importer could not start. Check your connection, and try again."));
    started.onmessage = ({ data: { progress, model, name, problem } }) => {
      if (progress) onProgress(progress[0], progress[1]);
      else if (model) resolve({ model, name });
      else reject(new Failure(problem));
    };
    started.postMessage({ archive: document.body.dataset.archive, files });
  }).finally(stopWorker);
}

/** @type {(list: Iterable<File>) => NamedFile[]} */
export const pickedFiles = (list) => [...list].map((file) => ({ name: file.name, data: file }));

/**
 * Lists the files of a drop, including those inside folders. It must be called during the drop event.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(transfer.files);
  const files = [];
  for (const entry of entries) {
    // The list grows as folders are opened.
    if (files.length === MAX_FILES) break;
    if (entry.isFile) {
      files.push({ name: entry.fullPath.slice(1), data: await fileOf(/** @type {FileSystemFileEntry} */ (entry)) });
    } else {
      entries.push(...(await readAllEntries(/** @type {FileSystemDirectoryEntry} */ (entry).createReader())));
    }
  }
  return files;
}

/** @type {(entry: FileSystemFileEntry) => Promise<File>} */
const fileOf = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));

/**
 * A directory reader returns its entries one batch at a time.
 * @param {FileSystemDirectoryReader} reader
 * @returns {Promise<FileSystemEntry[]>}
 */
async function readAllEntries(reader) {
  /** @type {FileSystemEntry[]} */
  const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  return batch.length ? [...batch, ...(await readAllEntries(reader))] : [];
}
