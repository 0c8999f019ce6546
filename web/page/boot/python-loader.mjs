// Starts Python with the game and its libraries installed, on the page or in a worker.
//
// A first visit takes two snapshots of Python's memory: when the interpreter has started, and when the game has loaded.
// Workers start from the first. The page needs both, because a compiled library is linked at whatever address is free,
// and so must be linked in the same memory as before. Only then can the second go over it.

import { fill, text } from "../text.mjs";
import { restoreInterpreter, startInterpreter } from "./interpreter.mjs";
import { installLibraries, openLibraries, PROJECT, reopenLibraries } from "./libraries.mjs";
import { readSnapshot, takeSnapshot } from "./memory-snapshot.mjs";
import { nextTask } from "./next-task.mjs";
import { RuntimeParts } from "./runtime-parts.mjs";
import { avoidsWasmGc } from "./wasm-gc.mjs";
import manifest from "../manifest.mjs";

/** @import { Snapshot } from "./memory-snapshot.mjs" */
/** @import { Python } from "./pyodide-internals.js" */

/** @typedef {(fraction: number, status: string) => void} OnProgress */

const GAME = "dodgeball.apk";
// Pyodide's table of functions differs without wasm-gc, so neither kind of start can use the other's snapshots.
const STARTED = avoidsWasmGc ? "python.no-gc.snapshot" : "python.snapshot";
const LOADED = avoidsWasmGc ? "game.no-gc.snapshot" : "game.snapshot";
// The shares of the progress, by how long each stage takes on a modest connection. The first two overlap.
const [DOWNLOADING, STARTING, LOADING] = [0.7, 0.15, 0.15];

/**
 * `archive` is the URL of the game as `pygbag .` has just packed it, or empty for the game that the site was built with.
 * `onProgress(fraction, status)` is called as loading goes on. `without` lists libraries that are not needed.
 * @param {string} archive
 * @param {{ onProgress?: OnProgress, without?: string[] }} options
 */
export async function startWorkerPython(archive, { onProgress = () => {}, without = [] }) {
  const loader = new Loader(archive, without, [STARTED], true, onProgress);
  const python = await loader.start();
  loader.parts.close();
  return python;
}

/**
 * The same for the page. Resolves to the `python`, the RuntimeParts that it came from, and `finishLoading`, which is to
 * be called when the game has loaded, and before Python is given any of the page's objects.
 * @param {string} archive
 * @param {OnProgress} onProgress
 */
export async function startPagePython(archive, onProgress) {
  const mayBeStored = Boolean(navigator.serviceWorker?.controller); // Nothing is stored before the service worker is.
  const loader = new Loader(archive, [], archive ? [] : [STARTED, LOADED], mayBeStored, onProgress);
  const python = await loader.start();
  return { python, parts: loader.parts, finishLoading: () => loader.finishLoading(python) };
}

class Loader {
  #names;
  #snapshots;
  #onProgress;
  #downloadedShare = 0;
  #stagesShare = 0;
  #downloadStatus = "";
  /** @type {{ addresses: (number | null)[], functions: number } | undefined} */
  #linked; // the libraries' addresses and the function table's length, if this start is to take snapshots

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
    this.#snapshots = snapshots;
    this.#onProgress = onProgress;
    this.#names = [...wanted.map(([name]) => name), archive];
    const request = { parts: Object.fromEntries(wanted), archive, snapshots, mayBeStored };
    this.parts = new RuntimeParts(request, (received, total) => {
      this.#downloadedShare = total ? received / total : 1;
      this.#downloadStatus = fill(text.downloading, {
        received: (received / 1e6).toFixed(1),
        total: (total / 1e6).toFixed(1),
      });
      this.#report();
    });
  }

  async start() {
    const snapshot = this.#snapshots.length && (await this.parts.get(STARTED));
    const python = await (snapshot ? this.#restore(readSnapshot(snapshot)) : this.#startAfresh());
    python.runPython(`import sys; sys.path.insert(0, "${PROJECT}"); sys.dont_write_bytecode = True`);
    this.#finishStage("libraries loaded", LOADING);
    return python;
  }

  /** @param {Python} python */
  finishLoading(python) {
    if (!this.#linked) return;
    // A later visit would lack a function that has been added to the table since.
    const table = python._module.wasmTable;
    for (let index = this.#linked.functions; index < table.length; index++) if (table.get(index)) return;
    const notes = { addresses: this.#linked.addresses, opened: openLibraries(python._module) };
    this.parts.offerSnapshot(LOADED, takeSnapshot(python, notes));
  }

  async #startAfresh() {
    const takesSnapshots = this.#snapshots.includes(LOADED);
    const python = await startInterpreter(this.parts, takesSnapshots);
    await nextTask();
    if (takesSnapshots) this.parts.offerSnapshot(STARTED, takeSnapshot(python));
    this.#finishStage("python started", STARTING);
    const addresses = await installLibraries(python._module, this.parts, this.#names, manifest.info.python);
    if (takesSnapshots) this.#linked = { addresses, functions: python._module.wasmTable.length };
    return python;
  }

  /** @param {Snapshot} started */
  async #restore(started) {
    const python = await restoreInterpreter(this.parts, started, async (runtime) => {
      started.fill(runtime);
      this.#finishStage("python started", STARTING);
      const addresses = await installLibraries(runtime, this.parts, this.#names, manifest.info.python);
      const snapshot = this.#snapshots.includes(LOADED) && (await this.parts.get(LOADED));
      if (!snapshot) return;
      const loaded = readSnapshot(snapshot);
      if (`${addresses}` !== `${loaded.notes.addresses}`) return;
      loaded.fill(runtime);
      reopenLibraries(runtime, loaded.notes.opened);
    });
    performance.mark("snapshot restored");
    return python;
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
