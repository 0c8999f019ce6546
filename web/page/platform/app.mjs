// The page as an app: installing it, the full screen, vibration, and looking for a new release.

import { send } from "../application.mjs";
import { RELEASE } from "../boot/download.mjs";
import { device } from "../input/device.mjs";

const LOOK_INTERVAL = 30 * 60_000; // milliseconds
/** @type {{ prompt(): unknown } | undefined} */
let offer;

export const reload = () => location.reload();

export function install() {
  offer?.prompt();
  send({ type: "InstallOffered", is_offered: false }); // An offer can be used once.
}

export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {}); // A browser does not count a pad's press as the player's.
}

/** @param {number} duration milliseconds */
export function vibrate(duration) {
  if (device() === "touch") navigator.vibrate?.(duration);
  for (const pad of device() === "pad" ? navigator.getGamepads() : []) {
    pad?.vibrationActuator
      ?.playEffect("dual-rumble", { duration, strongMagnitude: 0.6, weakMagnitude: 0.6 })
      ?.catch(() => {});
  }
}

/** An installed game may stay open for weeks. The page that the host has now names its release. */
async function lookForRelease() {
  if (document.hidden || !RELEASE) return;
  const response = await fetch(`${location.origin}${location.pathname}`, { cache: "no-cache" }).catch(() => undefined);
  const latest = response?.ok && (await response.text()).match(/\?v=\w+/)?.[0];
  if (latest && latest !== RELEASE) send({ type: "ReleaseFound" });
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = /** @type {never} */ (event);
  send({ type: "InstallOffered", is_offered: true });
});
document.addEventListener("visibilitychange", lookForRelease);
setInterval(lookForRelease, LOOK_INTERVAL);
