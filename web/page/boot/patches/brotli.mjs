// Decompresses a stream with Brotli's decoder, which tools/brotli_decoder.py compiles.

const BUFFER = 1 << 19; // bytes. Filling one takes a few milliseconds.
const [ERROR, DONE, NEEDS_INPUT] = [0, 1, 2]; // results of BrotliDecoderDecompressStream

/**
 * @typedef {object} Decoder
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} malloc
 * @property {(...allocator: number[]) => number} BrotliDecoderCreateInstance
 * @property {(...addresses: number[]) => number} BrotliDecoderDecompressStream
 */

/**
 * Yields the decompressed bytes of `chunks`. `module` is a promise of the decoder, which each stream instantiates.
 * @param {Promise<WebAssembly.Module>} module
 * @param {AsyncIterator<Uint8Array>} chunks
 */
export async function* decompress(module, chunks) {
  let [next, instance] = await Promise.all([chunks.next(), module.then((each) => WebAssembly.instantiate(each))]);
  const exports = /** @type {Decoder} */ (instance.exports);
  exports._initialize();
  const decoder = exports.BrotliDecoderCreateInstance(0, 0, 0);
  const [input, output, cursors] = [BUFFER, BUFFER, 16].map((size) => exports.malloc(size));
  // The bytes left in the input, its next byte, and the same for the output. A view is lost when the memory grows.
  const state = () => new Uint32Array(exports.memory.buffer, cursors, 4);
  let result = NEEDS_INPUT;
  for (; !next.done; next = await chunks.next()) {
    const chunk = next.value;
    for (let start = 0; start < chunk.length; start += BUFFER) {
      const piece = chunk.subarray(start, start + BUFFER);
      new Uint8Array(exports.memory.buffer).set(piece, input);
      state().set([piece.length, input]);
      do {
        state().set([BUFFER, output], 2);
        result = exports.BrotliDecoderDecompressStream(decoder, cursors, cursors + 4, cursors + 8, cursors + 12, 0);
        if (result === ERROR) throw new Error("it is damaged");
        yield new Uint8Array(exports.memory.buffer).slice(output, state()[3]);
      } while (result !== DONE && result !== NEEDS_INPUT);
    }
  }
  if (result !== DONE) throw new Error("it is cut short");
}
