// A worker with its own Python that imports one model. It is sent the game archive's URL and the files.

import { messageOf } from "../boot/download.mjs";
import { startWorkerPython } from "../boot/python-loader.mjs";
import { fill, text } from "../text.mjs";
import { instantiate } from "./codecs.mjs";

/** @import { OnProgress } from "../boot/python-loader.mjs" */
/** @import { NamedFile } from "../platform/files.mjs" */

const STARTUP = 0.55; // the fraction of the progress bar that starting Python takes

/**
 * Resolves to an ImageData, or to nothing if the image is damaged. A large one is scaled down as it is decoded.
 * @param {Uint8Array<ArrayBuffer>} data
 * @param {number} side
 */
async function decodeWebp(data, side) {
  const bitmap = await createImageBitmap(new Blob([data], { type: "image/webp" })).catch(() => {});
  if (!bitmap) return undefined;
  const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.min(length, side));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d")
  );
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/** @param {{ archive: string, files: NamedFile[] }} request */
async function importFiles({ archive, files }) {
  /** @type {OnProgress} */
  const onProgress = (fraction) => postMessage({ progress: [STARTUP * fraction, ""] });
  const python = await startWorkerPython(archive, { onProgress });
  python.FS.mkdir("/import");
  python.FS.mount(python.FS.filesystems.WORKERFS, { blobs: files }, "/import"); // WORKERFS reads lazily
  python.FS.chdir("/import");
  /** @type {OnProgress} */
  const progress = (fraction, status) => postMessage({ progress: [STARTUP + (1 - STARTUP) * fraction, status] });
  python.registerJsModule("page", { instantiate });
  const importer = python.pyimport("game.platform.browser.import_worker").PageImport();
  const images = importer.read(files.length === 1 ? files[0].name : ".", progress);
  if (typeof images === "string") return { problem: images };
  const decoded = [];
  for (const [data, side] of images) decoded.push(await decodeWebp(data, side));
  const result = importer.finish(decoded);
  return typeof result === "string" ? { problem: result } : { model: result };
}

self.onmessage = async ({ data }) => {
  try {
    postMessage(await importFiles(data));
  } catch (error) {
    postMessage({ problem: fill(text.import_failed, { cause: messageOf(error).trim().split("\n").at(-1) }) });
  }
};
