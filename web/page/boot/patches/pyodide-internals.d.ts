// All that the page uses of Pyodide and Emscripten beyond their public interfaces. Check each after an upgrade.

import type { PyodideAPI } from "pyodide";
import type { FileSystem } from "../libraries.mjs";

/** Emscripten's `Module`. */
export interface Runtime {
  FS: FileSystem;
  HEAP8: Int8Array;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  LDSO: { loadedLibsByHandle: Record<string, { name: string }> };
  preloadedWasm: Record<string, unknown>;
  wasmTable: WebAssembly.Table;
  growMemory(bytes: number): void;
  loadDynamicLibrary(path: string, flags: object, scope: object, handle: number): void;
  loadWebAssemblyModule(
    module: WebAssembly.Module,
    flags: object,
    path: string,
    scope: object,
    handle: number,
  ): unknown;
  _emscripten_stack_get_current(): number;
  _emscripten_stack_get_end(): number;
  _malloc(bytes: number): number;
  _sbrk(increment: number): number;
}

export type Python = PyodideAPI & { _module: Runtime; makeMemorySnapshot(): Uint8Array };
