// A worker with its own Python that imports one model. It is sent the game archive's URL and the files.

import { messageOf } from "../boot/download.mjs";
import { startWorkerPython } from "../boot/python-loader.mjs";
import { fill, text } from "../text.mjs";
import { instantiate } from "./codecs.mjs";
import { disableFinalizers } from "./finalizers.mjs";
import { decodeImages } from "./image-decoder.mjs";
import { enforceBudget } from "./memory-budget.mjs";

/** @import { OnProgress } from "../boot/python-loader.mjs" */
/** @import { ImageOrder } from "./image-decoder.mjs" */
/** @import { NamedFile } from "../platform/files.mjs" */

const STARTUP = 0.55; // the fraction of the progress bar that starting Python takes

/**
 * There is no room to decode a large image beside a Python that holds a model. So the worker gives such `images` back,
 * and a fresh one decodes them before it starts its own Python.
 * @param {{ archive: string, files: NamedFile[], images?: ImageOrder[], catalogue?: Uint8Array }} request
 */
async function importFiles({ archive, files, images, catalogue }) {
  const decoded = images && (await decodeImages(images));
  enforceBudget(files.reduce((sum, { data }) => sum + data.size, 0));
  disableFinalizers();
  /** @type {OnProgress} */
  const onProgress = (fraction) => postMessage({ progress: [STARTUP * fraction, ""] });
  const python = await startWorkerPython(archive, { onProgress });
  python.FS.mkdir("/import");
  python.FS.mount(python.FS.filesystems.WORKERFS, { blobs: files }, "/import"); // WORKERFS reads lazily
  python.FS.chdir("/import");
  /** @type {OnProgress} */
  const progress = (fraction, status) => postMessage({ progress: [STARTUP + (1 - STARTUP) * fraction, status] });
  python.registerJsModule("page", { instantiate });
  const importer = python.pyimport("game.platform.browser.import_worker").PageImport(catalogue);
  const hasLargeImages = importer.read(files.length === 1 ? files[0].name : ".", progress);
  if (typeof hasLargeImages === "string") return { problem: hasLargeImages };
  /** @type {ImageOrder[]} */
  const orders = [];
  if (!decoded) {
    for (const [data, kind, width, height] of importer.images()) {
      orders.push({ file: new Blob([data], { type: `image/${kind}` }), width, height });
    }
    if (hasLargeImages) return { images: orders };
  }
  const result = importer.finish(decoded ?? (await decodeImages(orders)));
  return typeof result === "string" ? { problem: result } : { model: result };
}

self.onmessage = async ({ data }) => {
  Object.assign(text, data.sentences);
  try {
    postMessage(await importFiles(data));
  } catch (error) {
    postMessage({ problem: fill(text.import_failed, { cause: messageOf(error).trim().split("\n").at(-1) }) });
  }
};
