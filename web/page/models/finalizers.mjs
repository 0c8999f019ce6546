// Turns off the import worker's finalizers. It needs none, since it is thrown away after one model.

/**
 * WebKit runs finalizers in the middle of a synchronous read or download. Python has let go of its GIL during a read,
 * so Pyodide's finalizer, which frees a Python object, would throw. Call this before Pyodide loads.
 */
export function disableFinalizers() {
  self.FinalizationRegistry = new Proxy(FinalizationRegistry, { construct: (Registry) => new Registry(() => {}) });
}
