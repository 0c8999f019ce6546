// Puts the game's and the libraries' files into Python's file system, and links the compiled ones.

import { nextTask } from "./next-task.mjs";

/** @import { ArchivedFile } from "./zip.mjs" */
/** @import { Runtime } from "./pyodide-internals.js" */
/** @import { RuntimeParts } from "./runtime-parts.mjs" */

export const PROJECT = "/app/assets"; // pygbag packs the project under assets/
const ADDRESS_OFFSET = 12; // in Emscripten's record of a library

/**
 * Returns where an archive's files go, or nothing for any other part.
 * @param {string} name
 * @param {string} pythonVersion
 */
function folderOf(name, pythonVersion) {
  if (name.endsWith(".whl")) return `/lib/python${pythonVersion.split(".", 2).join(".")}/site-packages`;
  if (name.startsWith("game_")) return PROJECT;
  return name.includes(".apk") ? "/app" : undefined;
}

/**
 * Resolves to the address of each compiled library's data.
 * @param {Runtime} runtime
 * @param {RuntimeParts} parts
 * @param {string[]} names
 * @param {string} pythonVersion
 */
export async function installLibraries(runtime, parts, names, pythonVersion) {
  const { FS } = runtime,
    addresses = [];
  for (const name of names) {
    const folder = folderOf(name, pythonVersion);
    if (!folder) continue;
    const archive = /** @type {ArchivedFile[]} */ (await parts.get(name));
    const files = archive.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
    await nextTask();
    for (const parent of new Set(files.map(({ path }) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(parent);
    for (const { path, data, module } of files) {
      // An import finds a library that is linked already, and its file can then be empty. Otherwise the import would
      // copy and compile that file, in one long task. If linking fails here, the import says why.
      if (module) addresses.push(await link(runtime, path, module).catch(() => null));
      FS.writeFile(path, runtime.preloadedWasm[path] ? "" : data, { canOwn: true });
    }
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
  const record = runtime._emscripten_stack_get_end() + 1024; // The far end of the stack is free.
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
