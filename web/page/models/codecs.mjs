// Downloads and runs the importer's codecs, as game/models/codecs/codec.py describes them. This is for a worker.

import { SITE_ROOT } from "../boot/download.mjs";
import { memoriesInUse, PAGE_BYTES } from "./memory-budget.mjs";

// The build adds the release to each of these paths, so they are spelt out.
const FILES = {
  draco: "codecs/draco.wasm",
  fbx: "codecs/fbx.wasm",
  meshopt: "codecs/meshopt.wasm",
  simplifier: "codecs/simplifier.wasm",
};
/** @type {Partial<Record<keyof typeof FILES, WebAssembly.Module>>} */
const modules = {};

/**
 * Python asks in the middle of its work and cannot wait for a promise, so the request is synchronous.
 * @param {keyof typeof FILES} name
 */
function download(name) {
  const request = new XMLHttpRequest();
  request.responseType = "arraybuffer";
  request.open("GET", new URL(FILES[name], SITE_ROOT), false);
  request.send();
  return request.response;
}

function trap() {
  throw new WebAssembly.RuntimeError("A codec may call nothing outside itself");
}

/**
 * Returns a new instance, or nothing if the module cannot be downloaded.
 * @param {keyof typeof FILES} name
 */
export function instantiate(name) {
  try {
    modules[name] ??= new WebAssembly.Module(download(name));
  } catch {
    return undefined;
  }
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const each of WebAssembly.Module.imports(modules[name])) (imports[each.module] ??= {})[each.name] = trap;
  const { exports } = new WebAssembly.Instance(modules[name], imports);
  const [memory] = Object.values(exports).filter((each) => each instanceof WebAssembly.Memory);
  return {
    /** @type {(exported: string, ...parameters: number[]) => number} */
    run: (exported, ...parameters) => /** @type {Function} */ (exports[exported])(...parameters),
    /** @type {(size: number) => number} */
    reserve: (size) => memory.grow(Math.ceil(size / PAGE_BYTES)),
    /** @type {(address: number, size: number) => Uint8Array} */
    view: (address, size) => new Uint8Array(memory.buffer, address, size),
    release: () => memoriesInUse.delete(memory),
  };
}
