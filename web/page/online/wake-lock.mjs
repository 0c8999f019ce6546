// Keeps the screen on. A phone that locks suspends its pages, and with them a room that one of them hosts.

let isWanted = false;
let lock; // a promise of the WakeLockSentinel, which is of nothing if the browser refuses

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  lock?.then((sentinel) => sentinel?.release());
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// The browser releases the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake(isWanted));
