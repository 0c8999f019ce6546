// Reads the zip archives that the build makes. Python's zipfile takes five times as long over them.

const LOCAL_HEADER = 0x04034b50;
const STORED = 0;

/** @typedef {{ path: string, data: Uint8Array<ArrayBuffer> }} ArchivedFile */

/**
 * Resolves to an archive's files. The bytes of one that is stored uncompressed are a view of `buffer`.
 * @param {ArrayBuffer} buffer
 */
export function unzip(buffer) {
  const view = new DataView(buffer);
  /** @type {Promise<ArchivedFile>[]} */
  const files = [];
  for (let at = 0; view.getUint32(at, true) === LOCAL_HEADER;) {
    const [method, nameLength, extraLength] = [8, 26, 28].map((offset) => view.getUint16(at + offset, true));
    const path = new TextDecoder().decode(new Uint8Array(buffer, at + 30, nameLength));
    const data = new Uint8Array(buffer, at + 30 + nameLength + extraLength, view.getUint32(at + 18, true));
    const contents = method === STORED ? Promise.resolve(data) : inflate(data);
    files.push(contents.then((bytes) => ({ path, data: bytes })));
    at = data.byteOffset + data.length;
  }
  return Promise.all(files);
}

/** @param {Uint8Array<ArrayBuffer>} data */
async function inflate(data) {
  const stream = new Blob([data]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
