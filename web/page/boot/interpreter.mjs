// Starts Pyodide from its parts.

import { text } from "../text.mjs";
import { Failure } from "./download.mjs";
import { nextTask } from "./next-task.mjs";
import manifest from "../manifest.mjs";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Runtime } from "./patches/pyodide-internals.js" */
/** @import { RuntimeParts } from "./runtime-parts.mjs" */

// The libraries import these, which would make tasks so long that the menu froze.
const PRELUDE = `collections enum re ast typing tokenize linecache dis inspect json pathlib random dataclasses datetime
  decimal hashlib pickle platform tomllib uuid`;
const TIMEOUT = 60_000; // milliseconds. Pyodide waits for ever if the browser refuses it its memory.

/**
 * @param {RuntimeParts} parts
 * @param {object} [options] those of `loadPyodide`
 */
export async function startInterpreter(parts, options = {}) {
  const python = await loadInterpreter(parts, options);
  for (const name of PRELUDE.split(/\s+/)) {
    await nextTask();
    python.runPython(`import ${name}`);
  }
  return python;
}

/**
 * @param {RuntimeParts} parts
 * @param {object} options
 * @param {(runtime: Runtime) => Promise<void>} [initialise] is called between Emscripten's start and Pyodide's
 * @returns {Promise<PyodideAPI>}
 */
export async function loadInterpreter(parts, options, initialise) {
  const names = /** @type {const} */ (["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]);
  const urls = (await Promise.all(names.map((name) => parts.get(name)))).map((blob) => URL.createObjectURL(blob));
  const [loader, emscripten] = await Promise.all([import(urls[0]), import(urls[1])]);
  performance.mark("interpreter unpacked");
  return loader
    .loadPyodide({
      ...options,
      indexURL: `${urls[2]}#`, // Pyodide adds the module's name, which then is only a fragment.
      stdLibURL: urls[3],
      lockFileContents: { info: manifest.info, packages: {} },
      /** @param {object} settings */
      async createPyodideModule(settings) {
        const runtime = await withinTimeout(emscripten.default(settings));
        await initialise?.(runtime);
        await nextTask();
        return runtime;
      },
    })
    .finally(() => urls.forEach((url) => URL.revokeObjectURL(url)));
}

/**
 * @param {Promise<Runtime>} starting
 * @returns {Promise<Runtime>}
 */
const withinTimeout = (starting) =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Failure(text.python_not_started)), TIMEOUT);
    starting.then(resolve, reject);
  });
