// Starts Python from snapshots of its memory, which spares a repeat visit the interpreter's start and every import.
//
// A first visit takes two: when the interpreter has started, and when the game has loaded. Workers start from the
// first. The page needs both, because a compiled library is linked at whatever address is free, and so must be linked
// in the same memory as before. Only then can the second go over it.

import { loadInterpreter, startInterpreter } from "../interpreter.mjs";
import { nextTask } from "../next-task.mjs";
import { linkLibraries, openLibraries, reopenLibraries } from "./linking.mjs";
import { readSnapshot, takeSnapshot } from "./memory-snapshot.mjs";
import { forgetSnapshots } from "./snapshot-cache.mjs";
import { avoidsWasmGc } from "./wasm-gc.mjs";

/** @import { Install, Start } from "../python-loader.mjs" */
/** @import { RuntimeParts } from "../runtime-parts.mjs" */
/** @import { Python, Runtime } from "./pyodide-internals.js" */

// Pyodide's table of functions differs without wasm-gc, so neither kind of start can use the other's snapshots.
export const STARTED = avoidsWasmGc ? "python.no-gc.snapshot" : "python.snapshot";
export const LOADED = avoidsWasmGc ? "game.no-gc.snapshot" : "game.snapshot";

/**
 * For the page: restores both snapshots if they are stored, and otherwise takes them.
 * @param {RuntimeParts} parts
 * @param {Install} install
 * @returns {Promise<Start>}
 */
export async function startWithSnapshots(parts, install) {
  const started = await parts.get(STARTED);
  if (!started) return startAndTakeSnapshots(parts, install);
  const python = await restore(parts, started, async (runtime) => {
    const addresses = await installLinked(runtime, install);
    const stored = await parts.get(LOADED);
    const loaded = stored && readSnapshot(stored);
    if (!loaded || `${addresses}` !== `${loaded.notes.addresses}`) return void forgetSnapshots();
    loaded.fill(runtime);
    reopenLibraries(runtime, loaded.notes.opened);
  });
  return { python };
}

/**
 * For a worker: restores the first snapshot, or resolves to nothing if that is not stored.
 * @param {RuntimeParts} parts
 */
export async function restoreInterpreter(parts) {
  const started = await parts.get(STARTED);
  return started && restore(parts, started);
}

/**
 * @param {RuntimeParts} parts
 * @param {Install} install
 */
async function startAndTakeSnapshots(parts, install) {
  const python = /** @type {Python} */ (await startInterpreter(parts, { _makeSnapshot: true }));
  await nextTask();
  parts.offerSnapshot(STARTED, takeSnapshot(python));
  const runtime = python._module;
  const addresses = await installLinked(runtime, install);
  const functions = runtime.wasmTable.length;

  function finishLoading() {
    // A later visit would lack a function that has been added to the table since.
    for (let index = functions; index < runtime.wasmTable.length; index++) if (runtime.wasmTable.get(index)) return;
    parts.offerSnapshot(LOADED, takeSnapshot(python, { addresses, opened: openLibraries(runtime) }));
  }
  return { python, finishLoading };
}

/**
 * Resolves to the address of each compiled library's data.
 * @param {Runtime} runtime
 * @param {Install} install
 */
async function installLinked(runtime, install) {
  /** @type {(number | null)[]} */
  const addresses = [];
  await install(runtime.FS, async (files) => void addresses.push(...(await linkLibraries(runtime, files))));
  return addresses;
}

/**
 * @param {RuntimeParts} parts
 * @param {Uint8Array} snapshot
 * @param {(runtime: Runtime) => Promise<void>} [goOn] is called when the memory is in place, and before Pyodide uses it
 */
async function restore(parts, snapshot, goOn) {
  const { header, fill } = readSnapshot(snapshot);
  const python = await loadInterpreter(parts, { _loadSnapshot: header }, async (runtime) => {
    fill(runtime);
    await goOn?.(runtime);
  });
  python.runPython("import random; random.seed()"); // or else every visit would draw the same numbers
  performance.mark("snapshot restored");
  return python;
}
