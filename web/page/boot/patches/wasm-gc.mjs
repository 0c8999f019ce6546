// Says whether Pyodide must do without WebAssembly's garbage collection, which crashes Safari on iOS 18.

/**
 * An iPad calls itself a Mac, and only its touch screen tells. A worker cannot see that, so it suspects any Safari.
 * @param {{ userAgent: string, platform: string, maxTouchPoints?: number }} navigator
 */
function mayBeIos({ userAgent, platform, maxTouchPoints }) {
  if (/iPhone|iPad|iPod/.test(userAgent)) return true;
  if (platform !== "MacIntel" && !userAgent.includes("Macintosh")) return false;
  return maxTouchPoints === undefined ? !/(Chrome|Firefox)\//.test(userAgent) : maxTouchPoints > 1;
}

export const avoidsWasmGc = mayBeIos(navigator);
Object.assign(globalThis, { avoidsWasmGc }); // for the guards that wasm_gc_guard.py puts into Pyodide's scripts
