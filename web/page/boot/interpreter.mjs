// Starts Pyodide from its parts, afresh or from a snapshot of its memory.

import { SITE_ROOT } from "./download.mjs";
import { nextTask } from "./next-task.mjs";
import manifest from "../manifest.mjs";

/** @import { Snapshot } from "./memory-snapshot.mjs" */
/** @import { Python, Runtime } from "./pyodide-internals.js" */
/** @import { RuntimeParts } from "./runtime-parts.mjs" */

// Pyodide and the libraries import these, which would make tasks so long that the menu froze.
const PRELUDE = `collections enum re ast typing tokenize linecache dis inspect json pathlib random dataclasses datetime
  decimal hashlib pickle platform tomllib uuid _pyodide_core`;

/**
 * @param {RuntimeParts} parts
 * @param {boolean} allowsSnapshots
 */
export const startInterpreter = (parts, allowsSnapshots) =>
  loadFrom(parts, { _makeSnapshot: allowsSnapshots }, importPrelude);

/**
 * `fill(runtime)` puts the snapshot's memory in place.
 * @param {RuntimeParts} parts
 * @param {Snapshot} snapshot
 * @param {(runtime: Runtime) => Promise<void>} fill
 */
export async function restoreInterpreter(parts, { header }, fill) {
  const python = await loadFrom(parts, { _loadSnapshot: header }, fill);
  python.runPython("import random; random.seed()"); // or else every visit would draw the same numbers
  return python;
}

/** @param {Runtime} runtime */
async function importPrelude(runtime) {
  for (const name of PRELUDE.split(/\s+/)) {
    await nextTask();
    runtime.API.rawRun(`import ${name}`);
  }
}

/**
 * `initialise(runtime)` is called when Emscripten's part is done, and before Pyodide's.
 * @param {RuntimeParts} parts
 * @param {object} options
 * @param {(runtime: Runtime) => Promise<void>} initialise
 * @returns {Promise<Python>}
 */
async function loadFrom(parts, options, initialise) {
  /** @param {`${string}.mjs`} name */
  const importScript = async (name) => {
    const url = URL.createObjectURL(await parts.get(name));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  const [{ loadPyodide }, emscripten, module, library] = await Promise.all([
    importScript("pyodide.mjs"),
    importScript("pyodide.asm.mjs"),
    parts.get("pyodide.asm.wasm"),
    parts.get("python_stdlib.zip"),
  ]);
  performance.mark("interpreter compiled");

  // Pyodide has no option for parts that are here already, and waits for ever if instantiating it fails.
  const [realFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  /** @type {Record<string, Response>} */
  const answers = { "pyodide.asm.wasm": new Response(), "python_stdlib.zip": new Response(library) };
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url, init) => answers[`${url}`.replace(SITE_ROOT.href, "")] ?? realFetch(url, init);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      const instance = await instantiating;
      await nextTask();
      return { instance, module };
    };
    loadPyodide({
      ...options,
      indexURL: SITE_ROOT.href,
      lockFileContents: { info: manifest.info, packages: {} },
      /** @param {object} settings */
      async createPyodideModule(settings) {
        const runtime = await emscripten.default(settings);
        await initialise(runtime);
        await nextTask();
        return runtime;
      },
    }).then(resolve, reject);
  }).finally(() => ([globalThis.fetch, WebAssembly.instantiateStreaming] = [realFetch, instantiateStreaming]));
}
