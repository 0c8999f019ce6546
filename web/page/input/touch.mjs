// Touch controls: a stick wherever the left thumb lands, and buttons. Any other drag turns the view, even on a button.
// They also serve a mouse that cannot be locked: its drag turns the view, and its click is passed to the game.

import { onScreen } from "../application.mjs";
import { reportRelease } from "./capture.mjs";
import { addLook, press, releaseButton, sticks } from "./keyboard-mouse.mjs";

export const STICK_RADIUS = 48; // CSS pixels of the stick's travel
export const LOOK_SCALE = 2.2; // mouse counts per CSS pixel
export const STICK_AREA = 0.42; // the fraction of the width, from the left, in which a touch starts the stick
const DRAG_THRESHOLD = 5; // CSS pixels. A mouse's press that stays within this is a click.
const HOLD_DELAY = 180; // milliseconds after which it is one

/**
 * @typedef {object} Finger
 * @property {HTMLElement | undefined} button
 * @property {boolean} isStick
 * @property {string} pendingClick the mouse button that it will be, unless it becomes a drag
 * @property {number} x
 * @property {number} y
 * @property {number} travel
 */

/** @type {Map<number, Finger>} */
const fingers = new Map();

/** @param {string} id */
const styleOf = (id) => document.getElementById(id)?.style;

/**
 * @param {number} x
 * @param {number} y
 */
function tiltStick(x, y) {
  const scale = 1 / Math.max(Math.hypot(x, y), STICK_RADIUS);
  sticks.splice(0, 2, x * scale, y * scale);
  styleOf("knob")?.setProperty("translate", `${x * scale * STICK_RADIUS}px ${y * scale * STICK_RADIUS}px`);
}

/** @param {Finger} finger */
function click(finger) {
  if (finger.pendingClick) press(finger.pendingClick);
  finger.pendingClick = "";
}

/** @param {{ pointerId: number, type?: string }} event */
function onPointerEnd({ pointerId, type }) {
  const finger = fingers.get(pointerId);
  if (!finger) return;
  fingers.delete(pointerId);
  if (type === "pointerup") click(finger);
  finger.pendingClick = "";
  if (finger.button) {
    releaseButton(`Touch:${finger.button.dataset.touch}`);
    finger.button.classList.remove("down");
  } else if (finger.isStick) {
    tiltStick(0, 0);
    styleOf("stick")?.removeProperty("inset");
  }
}

/** @param {PointerEvent & { target: HTMLElement }} event */
export function onTouchStart({ target, pointerId, pointerType, button: mouseButton, clientX: x, clientY: y }) {
  target.addEventListener("touchend", preventClick); // on the target, which may have left the page by then
  if (target.id === "touch-pause") return reportRelease(); // A second finger makes no click.
  const button = target.dataset.touch ? target : undefined;
  const stickInUse = [...fingers.values()].some((finger) => finger.isStick);
  const isStick = !button && pointerType !== "mouse" && x < STICK_AREA * innerWidth && !stickInUse;
  const pendingClick = !button && pointerType === "mouse" ? `Mouse${mouseButton}` : "";
  const finger = { button, isStick, pendingClick, x, y, travel: 0 };
  fingers.set(pointerId, finger);
  if (pendingClick) setTimeout(click, mouseButton ? 0 : HOLD_DELAY, finger);
  if (button) press(`Touch:${button.dataset.touch}`);
  button?.classList.add("down");
  if (isStick) styleOf("stick")?.setProperty("inset", `${y}px auto auto ${x}px`);
}

/** @param {PointerEvent} event */
export function onTouchMove({ pointerId, clientX: x, clientY: y }) {
  const finger = fingers.get(pointerId);
  if (finger?.isStick) {
    tiltStick(x - finger.x, y - finger.y);
  } else if (finger) {
    addLook((x - finger.x) * LOOK_SCALE, (y - finger.y) * LOOK_SCALE);
    Object.assign(finger, { x, y, travel: finger.travel + Math.hypot(x - finger.x, y - finger.y) });
    if (finger.travel > DRAG_THRESHOLD) finger.pendingClick = "";
  }
}

/** @param {Event} event Its default is a click, on whatever menu is there by then. */
const preventClick = (event) => event.preventDefault();

addEventListener("pointerup", onPointerEnd);
addEventListener("pointercancel", onPointerEnd);
onScreen(({ mode }) => mode === "playing" || fingers.forEach((_, pointerId) => onPointerEnd({ pointerId })));
