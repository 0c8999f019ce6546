// Links the compiled libraries before Python imports them, so that a snapshot finds each where it was.

import { nextTask } from "../next-task.mjs";

/** @import { ArchivedFile } from "../zip.mjs" */
/** @import { Runtime } from "./pyodide-internals.js" */

const [RECORD_BYTES, ADDRESS_OFFSET] = [32, 12]; // of Emscripten's record of a library

/**
 * Resolves to the address of each library's data. An import finds a library that is linked, so its file is emptied.
 * One that cannot be linked keeps its file, and the import then says why.
 * @param {Runtime} runtime
 * @param {ArchivedFile[]} files
 */
export async function linkLibraries(runtime, files) {
  const libraries = files.filter(({ path }) => /\.(so|wasm)$/.test(path));
  const modules = libraries.map(({ data }) => WebAssembly.compile(data).catch(() => undefined));
  const addresses = [];
  for (const [index, file] of libraries.entries()) {
    const module = await modules[index];
    const address = module ? await link(runtime, file.path, module).catch(() => null) : null;
    if (address !== null) file.data = new Uint8Array();
    addresses.push(address);
  }
  return addresses;
}

/**
 * @param {Runtime} runtime
 * @param {string} path
 * @param {WebAssembly.Module} module
 */
async function link(runtime, path, module) {
  await nextTask();
  const record = runtime._malloc(RECORD_BYTES);
  runtime.HEAPU8.fill(0, record, record + RECORD_BYTES);
  const flags = { loadAsync: true, nodelete: true };
  runtime.preloadedWasm[path] = await runtime.loadWebAssemblyModule(module, flags, path, {}, record);
  return runtime.HEAPU32[(record + ADDRESS_OFFSET) / 4];
}

/**
 * What the runtime knows of the libraries that Python has opened, outside its memory.
 * @param {Runtime} runtime
 * @returns {[handle: number, path: string][]}
 */
export const openLibraries = ({ LDSO }) =>
  Object.entries(LDSO.loadedLibsByHandle).flatMap(([handle, { name }]) => (name[0] === "/" ? [[+handle, name]] : []));

/**
 * @param {Runtime} runtime
 * @param {[handle: number, path: string][]} opened
 */
export function reopenLibraries(runtime, opened) {
  for (const [handle, path] of opened) runtime.loadDynamicLibrary(path, { nodelete: true }, {}, handle);
}
