// Holds the import worker's WebAssembly memories to one budget, so that no file can take the page over 700 MB.

const BUDGET = 250e6; // bytes, for Python, the codecs in use, and the browser's copy of the files
const MOST_READ = 68e6; // bytes. The importer reads no more of a folder than this.
// Python's memory grows by more than it needs when it may, and never shrinks, so it has to leave this to the codecs.
const KEPT_FOR_CODECS = 32e6;
export const PAGE_BYTES = 65536;

/** @type {Set<WebAssembly.Memory>} */
export const memoriesInUse = new Set();

/**
 * From now on a memory cannot be grown past the budget, which Python and the codecs take as a lack of memory.
 * @param {number} fileBytes
 */
export function enforceBudget(fileBytes) {
  const limit = BUDGET - Math.min(fileBytes, MOST_READ);
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    memoriesInUse.add(this);
    const used = [...memoriesInUse].reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
    const isPythons = this === memoriesInUse.values().next().value; // It is the first to grow.
    const room = isPythons ? Math.min(limit - used, limit - KEPT_FOR_CODECS - this.buffer.byteLength) : limit - used;
    if (Number(pages) * PAGE_BYTES > room) throw new RangeError("The importer's memory is used up");
    return grow.call(this, pages);
  };
}
