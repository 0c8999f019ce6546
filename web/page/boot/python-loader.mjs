// Starts Python with the game and its libraries installed, on the page or in a worker.

import { fill, text } from "../text.mjs";
import { startInterpreter } from "./interpreter.mjs";
import { installLibraries, PROJECT } from "./libraries.mjs";
import { LOADED, restoreInterpreter, STARTED, startWithSnapshots } from "./patches/snapshots.mjs";
import { RuntimeParts } from "./runtime-parts.mjs";
import manifest from "../manifest.mjs";

/** @import { PyodideAPI } from "pyodide" */
/** @import { FileSystem } from "./libraries.mjs" */
/** @import { ArchivedFile } from "./zip.mjs" */

/** @typedef {(fraction: number, status: string) => void} OnProgress */
/** @typedef {(fileSystem: FileSystem, prepare?: (files: ArchivedFile[]) => Promise<void>) => Promise<void>} Install */
/**
 * @typedef {object} Start
 * @property {PyodideAPI} python
 * @property {() => void} [finishLoading] to call once the game has loaded, before Python has any of the page's objects
 */

const GAME = "dodgeball.apk";
const USES_SNAPSHOTS = manifest.patches.includes("snapshots");
// The shares of the progress, by how long each stage takes on a modest connection. The first two overlap.
const [DOWNLOADING, STARTING, LOADING] = [0.7, 0.15, 0.15];

/**
 * `archive` is the URL of the game as `pygbag .` has just packed it, or empty for the game that the site was built with.
 * `onProgress(fraction, status)` is called as loading goes on. `without` lists libraries that are not needed.
 * @param {string} archive
 * @param {{ onProgress?: OnProgress, without?: string[] }} options
 */
export async function startWorkerPython(archive, { onProgress = () => {}, without = [] }) {
  const loader = new Loader(archive, without, USES_SNAPSHOTS ? [STARTED] : [], true, onProgress);
  const restored = USES_SNAPSHOTS && (await restoreInterpreter(loader.parts));
  const python = restored || (await startInterpreter(loader.parts));
  await loader.install(python.FS);
  loader.finish(python);
  loader.parts.close();
  return python;
}

/**
 * The same for the page. It also resolves to the RuntimeParts that Python came from.
 * @param {string} archive
 * @param {OnProgress} onProgress
 * @returns {Promise<Start & { parts: RuntimeParts }>}
 */
export async function startPagePython(archive, onProgress) {
  const snapshots = USES_SNAPSHOTS && !archive ? [STARTED, LOADED] : [];
  const mayBeStored = Boolean(navigator.serviceWorker?.controller); // Nothing is stored before the service worker is.
  const loader = new Loader(archive, [], snapshots, mayBeStored, onProgress);
  const start = await (snapshots.length ? startWithSnapshots : startPlainly)(loader.parts, loader.install);
  loader.finish(start.python);
  return { ...start, parts: loader.parts };
}

/**
 * @param {RuntimeParts} parts
 * @param {Install} install
 */
async function startPlainly(parts, install) {
  const python = await startInterpreter(parts);
  await install(python.FS);
  return { python };
}

/** Asks for the parts that a start needs, installs them, and reports the progress. */
class Loader {
  #names;
  #onProgress;
  #downloadedShare = 0;
  #stagesShare = 0;
  #downloadStatus = "";

  /**
   * @param {string} archive
   * @param {string[]} without
   * @param {string[]} snapshots
   * @param {boolean} mayBeStored
   * @param {OnProgress} onProgress
   */
  constructor(archive, without, snapshots, mayBeStored, onProgress) {
    const unwanted = archive ? [...without, GAME] : without;
    const wanted = Object.entries(manifest.parts).filter(([name]) => !unwanted.some((each) => name.startsWith(each)));
    this.#onProgress = onProgress;
    this.#names = [...wanted.map(([name]) => name), archive];
    const request = { parts: Object.fromEntries(wanted), archive, snapshots, mayBeStored };
    this.parts = new RuntimeParts(request, (received, total) => {
      this.#downloadedShare = total ? received / total : 1;
      this.#downloadStatus = fill(text.downloading, {
        received: inMegabytes(received),
        total: inMegabytes(total),
      });
      this.#report();
    });
  }

  /** @type {Install} */
  install = async (fileSystem, prepare) => {
    this.#finishStage("python started", STARTING);
    await installLibraries(fileSystem, this.parts, this.#names, manifest.info.python, prepare);
  };

  /** @param {PyodideAPI} python */
  finish(python) {
    python.runPython(`import sys; sys.path.insert(0, "${PROJECT}"); sys.dont_write_bytecode = True`);
    this.#finishStage("libraries loaded", LOADING);
  }

  /**
   * @param {string} name
   * @param {number} share
   */
  #finishStage(name, share) {
    this.#stagesShare += share;
    this.#report();
    performance.mark(name);
  }

  #report() {
    const stage = this.#stagesShare ? text.loading_libraries : text.starting_python;
    const status = this.#downloadedShare < 1 ? this.#downloadStatus : stage;
    this.#onProgress(DOWNLOADING * this.#downloadedShare + this.#stagesShare, status);
  }
}

/**
 * As the page's language writes numbers. A worker has no page, and takes the browser's.
 * @param {number} bytes
 */
function inMegabytes(bytes) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (bytes / 1e6).toLocaleString(globalThis.document?.documentElement.lang, digits);
}
