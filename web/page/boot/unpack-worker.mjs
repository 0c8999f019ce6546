// Gets the packs that web/runtime_bundles.py makes, from the browser's storage or the network, and prepares their
// contents. runtime-parts.mjs takes its messages.

import { decompress } from "./brotli.mjs";
import { download, downloadChunks, downloaded, Failure } from "./download.mjs";
import { prepare } from "./part-contents.mjs";
import { loadPrepared, storePrepared } from "./prepared-cache.mjs";

const DECODER = "brotli_decoder.wasm";
const isInterpreter = (name) => name.startsWith("pyodide") || name.startsWith("python");
const keyOf = ({ file }) => `${file}.unpacked`;
const snapshotKey = (name) => `${new URL(import.meta.url).searchParams.get("v")}-${name}`; // It suits only this release.
const wanted = new Map(); // by key in the storage: the chunks to put there, or nothing if it is there already
let received = 0, total = 0;

/**
 * `parts` are from the manifest, and `archive` is the URL of one more zip, if there is one. A look in the storage takes
 * a new profile a third of a second, so it can be skipped.
 */
async function open({ parts: { [DECODER]: decoderPart, ...named }, archive, snapshots, mayBeStored }) {
  const parts = Object.entries(named);
  const keys = [...snapshots.map(snapshotKey), ...parts.map(([, part]) => keyOf(part))];
  const stored = new Map(await Promise.all(keys.map(async (key) => [key, mayBeStored && (await loadPrepared(key))])));
  for (const key of keys) wanted.set(key, undefined);
  const missing = parts.filter(([, part]) => !stored.get(keyOf(part)));
  total = missing.reduce((sum, [, { size }]) => sum + size, 0);
  postMessage({ type: "progress", received, total });

  const decoder = missing.length && loadDecoder(decoderPart.file);
  const get = (name) => {
    const part = named[name], response = stored.get(part ? keyOf(part) : snapshotKey(name));
    if (response) return send(name, response, true);
    return part ? send(name, new Response(unpacked(part, decoder)), false) : postMessage({ type: "ready", name });
  };
  // The interpreter goes first, so that it can start while the rest arrives.
  const names = [...Object.keys(named), ...snapshots];
  await Promise.all(names.filter(isInterpreter).map(get));
  await Promise.all([
    ...names.filter((name) => !isInterpreter(name)).map(get),
    archive && download(archive).then((blob) => send(archive, new Response(blob), false)),
  ]);
}

async function send(name, response, wasStored) {
  try {
    const { contents, transfer } = await prepare(name, response);
    postMessage({ type: "ready", name, contents }, transfer);
  } catch (error) {
    throw wasStored ? new Failure(`The browser's copy of ${name} is damaged.`, { cause: "storage" }) : error;
  }
}

async function loadDecoder(file) {
  const blob = await download(file);
  postMessage({ type: "downloaded", url: file, blob });
  return WebAssembly.compile(await new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

/** Downloads a pack, and returns a stream of what it holds. */
function unpacked(part, decoder) {
  return new ReadableStream({
    async start(controller) {
      const chunks = [];
      try {
        for await (const chunk of decompress(decoder, counted(part))) {
          controller.enqueue(chunk);
          chunks.push(chunk);
        }
      } catch (error) { // The stream's reader would be given an error that names no cause.
        const damaged = `Could not unpack ${part.file}: ${error.message}. Reload to download it again.`;
        return fail(error instanceof Failure ? error : new Failure(damaged));
      }
      postMessage({ type: "downloaded", url: part.file, blob: downloaded.get(part.file) });
      wanted.set(keyOf(part), chunks);
      controller.close();
    },
  });
}

async function* counted({ file, size }) {
  for await (const chunk of downloadChunks(file, size)) {
    postMessage({ type: "progress", received: (received += chunk.length), total });
    yield chunk;
  }
}

const fail = ({ message, cause }) => postMessage({ type: "failed", text: message, cause });

const handlers = {
  open: (request) => open(request).catch(fail),
  snapshot: ({ name, snapshot }) => wanted.set(snapshotKey(name), [snapshot]),
  async store() {
    await storePrepared(wanted).catch((error) => console.info("The next start will be no quicker:", error));
    postMessage({ type: "ready", name: "stored" });
  },
};
onmessage = ({ data }) => handlers[data.type](data);
