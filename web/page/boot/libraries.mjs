// Puts the game's and the libraries' files into Python's file system.

import { nextTask } from "./next-task.mjs";

/** @import { ArchivedFile } from "./zip.mjs" */
/** @import { RuntimeParts } from "./runtime-parts.mjs" */

/**
 * @typedef {object} FileSystem Emscripten's
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string, data: Uint8Array, options: { canOwn: boolean }) => void} writeFile
 */

export const PROJECT = "/app/assets"; // pygbag packs the project under assets/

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
 * @param {FileSystem} fileSystem
 * @param {RuntimeParts} parts
 * @param {string[]} names
 * @param {string} pythonVersion
 * @param {(files: ArchivedFile[]) => Promise<void>} [prepare] is given each archive's files before they are written
 */
export async function installLibraries(fileSystem, parts, names, pythonVersion, prepare) {
  for (const name of names) {
    const folder = folderOf(name, pythonVersion);
    if (!folder) continue;
    const archive = /** @type {ArchivedFile[]} */ (await parts.get(name));
    const files = archive.map(({ path, data }) => ({ path: `${folder}/${path}`, data }));
    await nextTask();
    await prepare?.(files);
    const parents = new Set(files.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
    for (const parent of parents) fileSystem.mkdirTree(parent);
    for (const { path, data } of files) fileSystem.writeFile(path, data, { canOwn: true });
  }
}
