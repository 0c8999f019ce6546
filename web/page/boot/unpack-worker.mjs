// Gets the packs that game/site/runtime_bundles.py makes, from the browser's storage or the network, and prepares their
// contents. runtime-parts.mjs takes its messages.

import { fill, text } from "../text.mjs";
import { decompress } from "./brotli.mjs";
import { download, downloadChunks, downloaded, Failure, messageOf } from "./download.mjs";
import { prepare } from "./part-contents.mjs";
import { loadPrepared, storePrepared } from "./prepared-cache.mjs";

/** @import { Part } from "../manifest.mjs" */

/**
 * @typedef {object} OpenRequest
 * @property {Record<string, Part>} parts
 * @property {string} archive the URL of one more zip, if there is one
 * @property {string[]} snapshots
 * @property {boolean} mayBeStored A look in the storage takes a new profile a third of a second, so it can be skipped.
 */
/**
 * @typedef {({ type: "open" } & OpenRequest)
 *   | { type: "snapshot", name: string, snapshot: Uint8Array<ArrayBuffer> }
 *   | { type: "store" }} Order
 */
/**
 * @typedef {{ type: "progress", received: number, total: number }
 *   | { type: "downloaded", url: string, blob: Blob }
 *   | { type: "ready", name: string, contents?: unknown }
 *   | { type: "failed", text: string, cause: unknown }} Report
 */

const DECODER = "brotli_decoder.wasm";
/** @param {string} name */
const isInterpreter = (name) => name.startsWith("pyodide") || name.startsWith("python");
/** @param {Part} part */
const keyOf = ({ file }) => `${file}.unpacked`;
/** @param {string} name */
const snapshotKey = (name) => `${new URL(import.meta.url).searchParams.get("v")}-${name}`; // It suits only this release.
/** @type {Map<string, BlobPart[] | undefined>} */
const wanted = new Map(); // by key in the storage: the chunks to put there, or nothing if it is there already
let received = 0,
  total = 0;

/** @type {(message: Report, transfer?: Transferable[]) => void} */
const report = (message, transfer = []) => postMessage(message, { transfer });

/** @param {OpenRequest} request */
async function open({ parts: { [DECODER]: decoderPart, ...named }, archive, snapshots, mayBeStored }) {
  const parts = Object.entries(named);
  const keys = [...snapshots.map(snapshotKey), ...parts.map(([, part]) => keyOf(part))];
  const responses = mayBeStored ? await Promise.all(keys.map(loadPrepared)) : [];
  const stored = new Map(keys.map((key, index) => [key, responses[index]]));
  for (const key of keys) wanted.set(key, undefined);
  const missing = parts.filter(([, part]) => !stored.get(keyOf(part)));
  total = missing.reduce((sum, [, { size }]) => sum + size, 0);
  report({ type: "progress", received, total });

  /** @type {Promise<WebAssembly.Module> | undefined} */
  let decoder;
  /** @param {string} name */
  const get = (name) => {
    const part = named[name],
      response = stored.get(part ? keyOf(part) : snapshotKey(name));
    if (response) return send(name, response, true);
    if (!part) return report({ type: "ready", name });
    decoder ??= loadDecoder(decoderPart.file);
    return send(name, new Response(unpacked(part, decoder)), false);
  };
  // The interpreter goes first, so that it can start while the rest arrives.
  const names = [...Object.keys(named), ...snapshots];
  await Promise.all(names.filter(isInterpreter).map(get));
  await Promise.all([
    ...names.filter((name) => !isInterpreter(name)).map(get),
    archive && download(archive).then((blob) => send(archive, new Response(blob), false)),
  ]);
}

/**
 * @param {string} name
 * @param {Response} response
 * @param {boolean} wasStored
 */
async function send(name, response, wasStored) {
  try {
    const { contents, transfer } = await prepare(name, response);
    report({ type: "ready", name, contents }, transfer);
  } catch (error) {
    throw wasStored ? new Failure(fill(text.damaged_copy, { file: name }), { cause: "storage" }) : error;
  }
}

/** @param {string} file */
async function loadDecoder(file) {
  const blob = await download(file);
  report({ type: "downloaded", url: file, blob });
  return WebAssembly.compile(
    await new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
}

/**
 * Downloads a pack, and returns a stream of what it holds.
 * @param {Part} part
 * @param {Promise<WebAssembly.Module>} decoder
 */
function unpacked(part, decoder) {
  return new ReadableStream({
    async start(controller) {
      const chunks = [];
      try {
        for await (const chunk of decompress(decoder, counted(part))) {
          controller.enqueue(chunk);
          chunks.push(chunk);
        }
      } catch (error) {
        // The stream's reader would be given an error that names no cause.
        const damaged = fill(text.not_unpacked, { file: part.file, cause: messageOf(error) });
        return fail(error instanceof Failure ? error : new Failure(damaged));
      }
      report({ type: "downloaded", url: part.file, blob: /** @type {Blob} */ (downloaded.get(part.file)) });
      wanted.set(keyOf(part), chunks);
      controller.close();
    },
  });
}

/** @param {Part} part */
async function* counted({ file, size }) {
  for await (const chunk of downloadChunks(file, size)) {
    report({ type: "progress", received: (received += chunk.length), total });
    yield chunk;
  }
}

/** @param {Error} error */
const fail = ({ message, cause }) => report({ type: "failed", text: message, cause });

async function store() {
  await storePrepared(wanted).catch((error) => console.info("The next start will be no quicker:", error));
  report({ type: "ready", name: "stored" });
}

/** @param {MessageEvent<Order>} message */
self.onmessage = ({ data }) => {
  if (data.type === "open") open(data).catch(fail);
  else if (data.type === "snapshot") wanted.set(snapshotKey(data.name), [data.snapshot]);
  else store();
};
