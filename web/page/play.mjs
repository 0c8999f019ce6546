// Going into play and out of it. The mouse is locked only for someone who plays with one.

import { element } from "./dom.mjs";
import { enter, show, state } from "./screens.mjs";
import { wardrobeIsOpen } from "./wardrobe.mjs";

const canvas = element("canvas");
const { dataset } = document.body;

/** "mouse", "pad" or "touch": whichever was used last. */
export const device = () => dataset.device;
export const useDevice = (name) => device() === name || (dataset.device = name);
export const isLocked = () => document.pointerLockElement === canvas;

/** Stop, and offer to go on. */
export function offer(words, next = "paused") {
  element("play").textContent = words;
  enter(next);
  show("home");
  if (next === "invited") element("play").blur(); // Space belongs to the game
}

export function release(next) {
  enter(next);
  document.exitPointerLock?.();
  dispatchEvent(new Event("playstop"));
}

export function pause() {
  if (state() !== "playing") return;
  release("paused");
  offer("Resume");
}

export async function resume() {
  if (state() === "failed" || wardrobeIsOpen()) return;
  window.focus();
  if (device() !== "mouse") return started();
  if (isLocked()) return;
  if (!canvas.requestPointerLock) return showUnsupported("pointer lock, which playing with a mouse needs");
  try {
    await canvas.requestPointerLock({ unadjustedMovement: true });
  } catch {
    await Promise.resolve(canvas.requestPointerLock()).catch(refused); // Linux has no unadjusted movement
  }
}

function started() {
  enter("playing");
  element("hint").textContent = "";
  document.activeElement.blur();
}

function refused() {
  element("hint").textContent = "The browser did not hand over the mouse. Wait a second, and click again.";
}

useDevice(matchMedia("(pointer: coarse)").matches ? "touch" : "mouse");
addEventListener("pointerdown", (event) => useDevice(event.pointerType === "mouse" ? "mouse" : "touch"), true);
canvas.addEventListener("click", () => ["paused", "invited"].includes(state()) && dataset.screen === "home" && resume());
document.addEventListener("pointerlockerror", refused);
document.addEventListener("pointerlockchange", () => (isLocked() ? started() : pause()));
addEventListener("keydown", ({ code }) => (code === "Escape" ? pause() : useDevice("mouse")));
addEventListener("blur", pause);
document.addEventListener("visibilitychange", () => document.hidden && pause());
