// Snapshots of Python's memory. Pyodide's own hold the unused stack and heap too, which would be 22 MB of zeros.
// Here, four numbers are followed by notes in JSON, Pyodide's header, the memory below the stack, and the rest in use.

/** @import { Python, Runtime } from "./pyodide-internals.js" */

const NUMBERS_BYTES = 16;

/**
 * Python must not yet refer to any of the page's objects. `notes` is stored along with the memory.
 * @param {Python} python
 * @param {object} notes
 */
export function takeSnapshot(python, notes = {}) {
  const runtime = python._module;
  const { HEAP8, HEAPU8 } = runtime;
  runtime.HEAP8 = new Int8Array(); // so that Pyodide gives its header alone
  const header = python.makeMemorySnapshot();
  runtime.HEAP8 = HEAP8;
  const [gapStart, gapEnd] = [runtime._emscripten_stack_get_end(), runtime._emscripten_stack_get_current()];
  const text = new TextEncoder().encode(JSON.stringify(notes));
  const numbers = new Uint8Array(Uint32Array.of(text.length, header.length, gapStart, gapEnd).buffer);
  const pieces = [numbers, text, header, HEAPU8.subarray(0, gapStart), HEAPU8.subarray(gapEnd, runtime._sbrk(0))];
  const snapshot = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (snapshot.set(piece, at), at + piece.length), 0);
  return snapshot;
}

/**
 * Returns the `notes`, the `header` that Pyodide takes for a snapshot, and a function that fills a runtime's memory.
 * @param {Uint8Array} snapshot
 */
export function readSnapshot(snapshot) {
  const [textBytes, headerBytes, gapStart, gapEnd] = new Uint32Array(snapshot.buffer, 0, NUMBERS_BYTES / 4);
  const headerStart = NUMBERS_BYTES + textBytes,
    memory = snapshot.subarray(headerStart + headerBytes);
  return {
    notes: JSON.parse(new TextDecoder().decode(snapshot.subarray(NUMBERS_BYTES, headerStart))),
    header: snapshot.slice(headerStart, headerStart + headerBytes),
    /** @param {Runtime} runtime */
    fill(runtime) {
      const end = gapEnd + memory.length - gapStart;
      if (end > runtime.HEAPU8.length) runtime.growMemory(end);
      runtime.HEAPU8.set(memory.subarray(0, gapStart));
      runtime.HEAPU8.set(memory.subarray(gapStart), gapEnd);
    },
  };
}
