// Turns a part of the runtime into what starting Python takes, so that its thread has the least left to do.

import { text } from "../text.mjs";
import { Failure } from "./download.mjs";
import { unpackArchive } from "./zip.mjs";

/**
 * What a part becomes, by its name.
 * @template {string} Name
 * @typedef {Name extends `${string}.wasm` ? WebAssembly.Module
 *   : Name extends `${string}.mjs` ? Blob
 *   : Name extends "python_stdlib.zip" ? Uint8Array<ArrayBuffer>
 *   : Name extends `${string}.snapshot` ? Uint8Array<ArrayBuffer> | undefined
 *   : unknown} Contents
 */

/**
 * Resolves to the `contents`, and to the buffers in them to `transfer`.
 * @param {string} name
 * @param {Response} response
 */
export async function prepare(name, response) {
  if (name.endsWith(".wasm")) return { contents: await compile(response) };
  const buffer = await response.arrayBuffer();
  if (name.endsWith(".mjs")) return { contents: new Blob([buffer], { type: "text/javascript" }) };
  if (/^python_stdlib|\.snapshot$/.test(name)) return { contents: new Uint8Array(buffer), transfer: [buffer] };
  return { contents: await unpackArchive(buffer), transfer: [buffer] };
}

/** @param {Response} download */
function compile({ body }) {
  const response = new Response(body, { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(response).catch((error) => {
    throw error instanceof WebAssembly.CompileError ? new Failure(text.old_webassembly) : error;
  });
}
