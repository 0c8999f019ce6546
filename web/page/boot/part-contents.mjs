// Turns a part of the runtime into what starting Python takes, so that its thread has the least left to do.

import { text } from "../text.mjs";
import { Failure } from "./download.mjs";
import { unzip } from "./zip.mjs";

/**
 * What a part becomes, by its name.
 * @template {string} Name
 * @typedef {Name extends `pyodide${string}` | "python_stdlib.zip" ? Blob
 *   : Name extends `${string}.snapshot` ? Uint8Array<ArrayBuffer> | undefined
 *   : unknown} Contents
 */

/**
 * Resolves to the `contents`, and to the buffers in them to `transfer`.
 * @param {string} name
 * @param {Response} response
 */
export async function prepare(name, response) {
  const buffer = await response.arrayBuffer();
  if (name.endsWith(".wasm")) {
    if (!WebAssembly.validate(buffer)) throw new Failure(text.old_webassembly);
    return { contents: new Blob([buffer], { type: "application/wasm" }) };
  }
  if (name.endsWith(".mjs")) return { contents: new Blob([buffer], { type: "text/javascript" }) };
  if (name === "python_stdlib.zip") return { contents: new Blob([buffer]) };
  return { contents: await unzip(buffer), transfer: [buffer] };
}
