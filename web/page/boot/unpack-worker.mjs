// Downloads the packs that game/site/runtime_bundles.py makes, and prepares their contents. It also loads and stores the
// snapshots. runtime-parts.mjs takes its messages.

import { fill, text } from "../text.mjs";
import { download, downloadChunks, downloaded, Failure, messageOf } from "./download.mjs";
import { prepare } from "./part-contents.mjs";
import { decompress } from "./patches/brotli.mjs";
import { loadSnapshot, storeSnapshots } from "./patches/snapshot-cache.mjs";

/** @import { Part } from "../manifest.mjs" */

/**
 * @typedef {object} OpenRequest
 * @property {Record<string, Part>} parts
 * @property {typeof text} [text] the page's sentences, in the player's language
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
 *   | { type: "failed", text: string }} Report
 */

const DECODER = "brotli_decoder.wasm";
/** @param {string} name */
const isInterpreter = (name) => name.startsWith("pyodide") || name.startsWith("python");
/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const offered = new Map(); // the snapshots to store, by name
let received = 0,
  total = 0;

/** @type {(message: Report, transfer?: Transferable[]) => void} */
const report = (message, transfer = []) => postMessage(message, { transfer });

/** @param {OpenRequest} request */
async function open({ parts: { [DECODER]: decoderPart, ...parts }, archive, snapshots, mayBeStored, ...more }) {
  Object.assign(text, more.text);
  total = Object.values(parts).reduce((sum, { size }) => sum + size, 0);
  report({ type: "progress", received, total });
  const decoder = decoderPart && loadDecoder(decoderPart.file); // A site with no decoder has packs in zlib.

  /** @param {string} name */
  async function get(name) {
    if (name in parts) return send(name, new Response(unpacked(parts[name], decoder)));
    const contents = mayBeStored ? await loadSnapshot(name) : undefined;
    report({ type: "ready", name, contents }, contents && [contents.buffer]);
  }
  // The interpreter goes first, so that it can start while the rest arrives.
  const names = [...Object.keys(parts), ...snapshots];
  await Promise.all(names.filter(isInterpreter).map(get));
  await Promise.all([
    ...names.filter((name) => !isInterpreter(name)).map(get),
    archive && download(archive).then((blob) => send(archive, new Response(blob))),
  ]);
}

/**
 * @param {string} name
 * @param {Response} response
 */
async function send(name, response) {
  const { contents, transfer } = await prepare(name, response);
  report({ type: "ready", name, contents }, transfer);
}

/** @param {Blob} blob */
const inflate = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

/** @param {string} file */
async function loadDecoder(file) {
  const blob = await download(file);
  report({ type: "downloaded", url: file, blob });
  return WebAssembly.compile(await inflate(blob));
}

/**
 * Downloads a pack, and returns a stream of what it holds.
 * @param {Part} part
 * @param {Promise<WebAssembly.Module> | undefined} decoder
 */
function unpacked(part, decoder) {
  return new ReadableStream({
    async start(controller) {
      try {
        const contents = decoder ? decompress(decoder, counted(part)) : inflateWhole(counted(part));
        for await (const chunk of contents) controller.enqueue(chunk);
      } catch (error) {
        // The stream's reader would be given an error that names no cause.
        const damaged = fill(text.not_unpacked, { file: part.file, cause: messageOf(error) });
        return fail(error instanceof Failure ? error : new Failure(damaged));
      }
      report({ type: "downloaded", url: part.file, blob: /** @type {Blob} */ (downloaded.get(part.file)) });
      controller.close();
    },
  });
}

/** @param {AsyncIterable<Uint8Array<ArrayBuffer>>} pack */
async function* inflateWhole(pack) {
  const chunks = [];
  for await (const chunk of pack) chunks.push(chunk);
  yield new Uint8Array(await inflate(new Blob(chunks)));
}

/** @param {Part} part */
async function* counted({ file, size }) {
  for await (const chunk of downloadChunks(file, size)) {
    report({ type: "progress", received: (received += chunk.length), total });
    yield chunk;
  }
}

/** @param {Error} error */
const fail = ({ message }) => report({ type: "failed", text: message });

async function store() {
  if (offered.size) await storeSnapshots(offered).catch((error) => console.info("No snapshots are kept:", error));
  report({ type: "ready", name: "stored" });
}

/** @param {MessageEvent<Order>} message */
self.onmessage = ({ data }) => {
  if (data.type === "open") open(data).catch(fail);
  else if (data.type === "snapshot") offered.set(data.name, data.snapshot);
  else store();
};
