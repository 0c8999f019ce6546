// The player's files: choosing them, dropping them, reading them, and saving one.

import { send } from "../application.mjs";
import { fill, text } from "../text.mjs";

/** @typedef {{ name: string, data: Blob }} NamedFile Its name may include folders. */

const MAX_FILES = 5001; // one more than the model importer accepts, so that it reports the limit
const DOWNLOAD_TIME = 60_000; // milliseconds for which a download's URL stays valid
/** @type {NamedFile[][]} */
const waiting = [];

// It has no `accept`, because iOS greys out the files whose suffix it does not know.
const picker = /** @type {HTMLInputElement} */ (document.getElementById("files"));

export const pickFiles = () => picker.click();
export const takeFiles = () => waiting.shift() ?? [];

/**
 * @param {NamedFile} file
 * @param {number} start
 * @param {number} length
 */
export const readFile = async ({ data }, start, length) =>
  new Uint8Array(await data.slice(start, start + length).arrayBuffer());

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/** @param {string} name Each part becomes a Blob at once, which the browser can keep outside the page's memory. */
export function newFile(name) {
  /** @type {Blob[]} */
  const parts = [];
  return {
    write: (/** @type {Uint8Array<ArrayBuffer>} */ data) => void parts.push(new Blob([data])),
    finish: () => download(name, new Blob(parts, { type: "application/octet-stream" })),
  };
}

/** @param {NamedFile[]} files */
function open(files) {
  if (!files.length) return;
  waiting.push(files);
  send({ type: "OpenFiles" });
}

/** @param {FileList | null} list */
const named = (list) => [...(list ?? [])].map((file) => ({ name: file.name, data: file }));

/**
 * A directory reader gives its entries one batch at a time.
 * @param {FileSystemDirectoryReader} reader
 * @returns {Promise<FileSystemEntry[]>}
 */
async function readAllEntries(reader) {
  const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  return batch.length ? [...batch, ...(await readAllEntries(reader))] : [];
}

/** @param {DataTransfer} transfer Its entries can be asked for only during the drop event. */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return named(transfer.files);
  const files = [];
  for (const entry of entries) {
    // The list grows as folders are opened.
    if (files.length === MAX_FILES) break;
    if (entry.isDirectory) {
      entries.push(...(await readAllEntries(/** @type {FileSystemDirectoryEntry} */ (entry).createReader())));
    } else {
      const data = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      files.push({ name: entry.fullPath.slice(1), data });
    }
  }
  return files;
}

picker.addEventListener("change", () => {
  open(named(picker.files));
  picker.value = ""; // so that the same file can be chosen again
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault(); // The file would replace the page.
  if (!event.dataTransfer) return;
  droppedFiles(event.dataTransfer).then(open, ({ message }) =>
    send({ type: "Warn", text: fill(text.unreadable_file, { cause: message }) }),
  );
});
