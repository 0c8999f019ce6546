// Keeps the screen on. A phone that locks suspends its pages, and with them a room that one of them hosts.

import { onScreen } from "../application.mjs";

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} It resolves to nothing if the browser refuses. */
let lock;

function renew() {
  lock?.then((sentinel) => sentinel?.release());
  lock = isWanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

onScreen(({ keeps_awake: wanted }) => {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
});
document.addEventListener("visibilitychange", renew); // The browser releases the lock whenever the page is hidden.
