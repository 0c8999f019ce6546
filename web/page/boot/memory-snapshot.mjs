// Snapshots of the interpreter's memory. Pyodide's own hold all 31 MB, of which the unused stack and heap are two thirds.
// Here, three numbers are followed by Pyodide's header, the memory below the stack, and what is in use above it.

const NUMBERS_BYTES = 12;

export function takeSnapshot(python) {
  const runtime = python._module;
  const { HEAP8, HEAPU8 } = runtime;
  runtime.HEAP8 = new Int8Array(); // so that Pyodide gives its header alone
  const header = python.makeMemorySnapshot();
  runtime.HEAP8 = HEAP8;
  const [gapStart, gapEnd] = [runtime._emscripten_stack_get_end(), runtime._emscripten_stack_get_current()];
  const numbers = new Uint8Array(Uint32Array.of(header.length, gapStart, gapEnd).buffer);
  const pieces = [numbers, header, HEAPU8.subarray(0, gapStart), HEAPU8.subarray(gapEnd, runtime._sbrk(0))];
  const snapshot = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (snapshot.set(piece, at), at + piece.length), 0);
  return snapshot;
}

/** Returns the `header` that Pyodide takes for a snapshot, and a function that fills a new runtime's memory. */
export function readSnapshot(snapshot) {
  const [headerBytes, gapStart, gapEnd] = new Uint32Array(snapshot.buffer, 0, NUMBERS_BYTES / 4);
  const memory = snapshot.subarray(NUMBERS_BYTES + headerBytes);
  return {
    header: snapshot.slice(NUMBERS_BYTES, NUMBERS_BYTES + headerBytes),
    fill({ HEAPU8 }) {
      HEAPU8.set(memory.subarray(0, gapStart));
      HEAPU8.set(memory.subarray(gapStart), gapEnd);
    },
  };
}
