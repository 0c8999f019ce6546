// The entry point of the scripts for Code a bot. It is a bundle of its own, so it is handed what it shares with the page.

import { download } from "../boot/download.mjs";
import { PROJECT } from "../boot/libraries.mjs";
import { RuntimeParts } from "../boot/runtime-parts.mjs";
import manifest from "../manifest.mjs";
import { Sandbox } from "./sandbox.mjs";
import { labTemplate } from "./screen.mjs";

/** @import { FileSystem } from "../boot/libraries.mjs" */
/** @import { ArchivedFile } from "../boot/zip.mjs" */
/** @import { Action, LabMenu } from "../generated/types" */
/** @import { Part } from "../manifest.mjs" */
/** @import { Contents } from "./sandbox-worker.mjs" */

/**
 * @typedef {object} Lab
 * @property {(menu: LabMenu) => unknown} template
 * @property {() => Pick<Sandbox, "ask" | "close">} createSandbox
 */

/**
 * Resolves to each part's contents, by its name. The decoder, if the site has one, only unpacks the others.
 * @param {[name: string, part: Part][]} wanted
 */
async function fetchParts(wanted) {
  const parts = new RuntimeParts(
    {
      parts: Object.fromEntries([...wanted, ...partsCalled(/^brotli/)]),
      archive: "",
      snapshots: [],
      mayBeStored: true,
    },
    () => {},
  );
  try {
    return Object.fromEntries(await Promise.all(wanted.map(async ([name]) => [name, await parts.get(name)])));
  } finally {
    parts.close();
  }
}

/** @param {RegExp} pattern */
const partsCalled = (pattern) => Object.entries(manifest.parts).filter(([name]) => pattern.test(name));

/**
 * A bot's Python has the standard library, numpy and the package `dodgeball`, and nothing of the game.
 * @param {ArchivedFile[]} labFiles
 * @returns {Promise<Contents>}
 */
async function sandboxContents(labFiles) {
  const parts = await fetchParts(partsCalled(/^(pyodide|python_stdlib|numpy)/));
  const numpy = Object.entries(parts).flatMap(([name, files]) => (name.startsWith("numpy") ? files : []));
  const files = [...numpy, ...labFiles.filter(({ path }) => path.startsWith("dodgeball/"))];
  /** @param {string} name */
  const bytes = (name) => parts[name].arrayBuffer();
  return {
    loader: await bytes("pyodide.mjs"),
    emscripten: await bytes("pyodide.asm.mjs"),
    interpreter: await bytes("pyodide.asm.wasm"),
    standardLibrary: await bytes("python_stdlib.zip"),
    info: manifest.info,
    files,
  };
}

/**
 * @param {FileSystem} fileSystem the page's Python's
 * @param {typeof import("../screens/widgets.mjs")} widgets
 * @param {(action: Action) => void} send
 * @returns {Promise<Lab>}
 */
export async function openLab(fileSystem, widgets, send) {
  /** @type {ArchivedFile[]} */
  const files = (await fetchParts([["lab.zip", manifest.lab]]))["lab.zip"];
  for (const { path, data } of document.body.dataset.archive ? [] : files) {
    // Under `pygbag .` the archive has them already, as they are now.
    fileSystem.mkdirTree(`${PROJECT}/${path.slice(0, path.lastIndexOf("/"))}`);
    fileSystem.writeFile(`${PROJECT}/${path}`, data, { canOwn: true });
  }
  const styles = await (await download("lab-style.css")).text();
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  return { template: labTemplate(widgets, send), createSandbox: () => new Sandbox(() => sandboxContents(files)) };
}
