// Takes the mouse for play, and tells the game when it is lost. Only a mouse player's pointer is locked, and where the
// browser refuses the lock, dragging turns the view.

import { mode, send } from "../application.mjs";
import { canvas } from "../canvas.mjs";
import { device } from "./device.mjs";
import { takeGesture } from "./gestures.mjs";

const LOCK_COOLDOWN = 1500; // milliseconds after Esc during which a browser may refuse a new lock
/** @type {number | undefined} The time of the first refusal since the last lock. */
let refusedAt;
let lockReturnsPromise = false; // Older browsers report a refusal only with an event.
let looksByDragging = false;

export const isLocked = () => document.pointerLockElement === canvas;
const hasUserActivation = () => navigator.userActivation?.isActive !== false;

/** @param {boolean} isDragging */
function setDragging(isDragging) {
  looksByDragging = isDragging;
  document.body.dataset.look = isDragging ? "drag" : "lock"; // for the styles
}

export function captureInput() {
  const isMouse = device() === "mouse";
  if (isMouse && !hasUserActivation()) return;
  window.focus();
  if (!isMouse || looksByDragging || isLocked()) send({ type: "InputCaptured" });
  if (isMouse) lock();
}

export const releaseInput = () => document.exitPointerLock?.();

export function reportRelease() {
  if (mode() === "playing") send({ type: "InputReleased" });
}

async function lock() {
  if (isLocked() || !canvas.requestPointerLock) return;
  try {
    const request = canvas.requestPointerLock({ unadjustedMovement: true });
    lockReturnsPromise = Boolean(request);
    await request;
  } catch {
    await Promise.resolve(canvas.requestPointerLock()).catch(onLockRefused); // Linux lacks unadjusted movement
  }
}

function onLockRefused() {
  refusedAt ??= performance.now();
  const willNeverLock = performance.now() > refusedAt + LOCK_COOLDOWN && hasUserActivation();
  if (willNeverLock) setDragging(true);
  if (mode() !== "playing") send({ type: willNeverLock ? "InputCaptured" : "CaptureRefused" });
}

setDragging(!canvas.requestPointerLock);
addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    if (pointerType === "mouse" && mode() === "playing" && !looksByDragging) lock(); // Play began without a mouse.
  },
  true,
);
canvas.addEventListener("click", () => {
  if (mode() !== "playing" && mode() !== "editing") send({ type: "PressPicture", gesture: takeGesture() });
});
document.addEventListener("pointerlockerror", () => lockReturnsPromise || onLockRefused());
document.addEventListener("pointerlockchange", () => {
  if (!isLocked()) return reportRelease();
  refusedAt = undefined;
  setDragging(false);
  send({ type: "InputCaptured" });
});
addEventListener("blur", reportRelease);
document.addEventListener("visibilitychange", () => document.hidden && reportRelease());
