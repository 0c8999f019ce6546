// Touch controls: a stick wherever a thumb lands on its side, and buttons. Any other drag turns the view, even on a button.
// They also serve a mouse that cannot be locked: its drag turns the view, and its click is passed to the game.

import { onScreen } from "../application.mjs";
import { reportRelease } from "./capture.mjs";
import { flickAtEndOf } from "./flicks.mjs";
import { addLook, press, releaseButton, sticks } from "./keyboard-mouse.mjs";

/** @import { PlayingMenu } from "../generated/types" */
/** @import { Sample } from "./flicks.mjs" */

export const STICK_RADIUS = 48; // CSS pixels of the stick's travel
export const LOOK_SCALE = 2.2; // mouse counts per CSS pixel
export const STICK_AREA = 0.42; // the fraction of the width, from the side without buttons, in which a touch starts the stick
const DRAG_THRESHOLD = 5; // CSS pixels. A mouse's press that stays within this is a click.
const HOLD_DELAY = 180; // milliseconds after which it is one
const [TAP_TRAVEL, TAP_TIME] = [10, 220]; // CSS pixels and milliseconds, within which a touch is a tap

/**
 * @typedef {object} Finger
 * @property {HTMLElement | undefined} button
 * @property {boolean} isStick
 * @property {string} pendingClick the mouse button that it will be, unless it becomes a drag
 * @property {string} tap the action that it will be, if it is a tap
 * @property {Record<string, string>} flicks the action for each direction
 * @property {Sample[]} path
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

/** @param {string} action */
function tap(action) {
  press(`Touch:${action}`);
  releaseButton(`Touch:${action}`);
}

/**
 * @param {Finger} finger
 * @param {number} time
 */
function onLift(finger, time) {
  click(finger);
  const flick = flickAtEndOf(finger.path, time);
  if (flick && flick.way in finger.flicks) {
    addLook(-flick.x * LOOK_SCALE, -flick.y * LOOK_SCALE); // The throw goes where it was aimed before.
    tap(finger.flicks[flick.way]);
  } else if (finger.tap && finger.travel < TAP_TRAVEL && time < finger.path[0].time + TAP_TIME) {
    tap(finger.tap);
  }
}

/** @param {{ pointerId: number, type?: string, timeStamp?: number }} event */
function onPointerEnd({ pointerId, type, timeStamp = 0 }) {
  const finger = fingers.get(pointerId);
  if (!finger) return;
  fingers.delete(pointerId);
  if (type === "pointerup") onLift(finger, timeStamp);
  finger.pendingClick = "";
  if (finger.button) {
    releaseButton(`Touch:${finger.button.dataset.touch}`);
    finger.button.classList.remove("down");
  } else if (finger.isStick) {
    tiltStick(0, 0);
    styleOf("stick")?.removeProperty("inset");
  }
}

/**
 * @param {PointerEvent & { target: HTMLElement }} event
 * @param {PlayingMenu} menu
 */
export function onTouchStart(event, menu) {
  const { target, pointerId, pointerType, button: mouseButton, clientX: x, clientY: y, timeStamp: time } = event;
  target.addEventListener("touchend", preventClick); // on the target, which may have left the page by then
  if (target.id === "touch-pause") return reportRelease(); // A second finger makes no click.
  if (target.id === "touch-skip") return tap("skip");
  const button = target.dataset.touch ? target : undefined;
  const stickInUse = [...fingers.values()].some((finger) => finger.isStick);
  const isStick =
    !button &&
    pointerType !== "mouse" &&
    (menu.is_left_handed ? innerWidth - x : x) < STICK_AREA * innerWidth &&
    !stickInUse;
  const pendingClick = !button && pointerType === "mouse" ? `Mouse${mouseButton}` : "";
  const flicks = menu.buttons.find(({ action }) => action === button?.dataset.touch)?.flicks ?? {};
  const gestures = { tap: button || isStick || pendingClick ? "" : menu.tap, flicks, path: [{ time, x, y }] };
  const finger = { button, isStick, pendingClick, x, y, travel: 0, ...gestures };
  fingers.set(pointerId, finger);
  if (pendingClick) setTimeout(click, mouseButton ? 0 : HOLD_DELAY, finger);
  if (button) press(`Touch:${button.dataset.touch}`);
  button?.classList.add("down");
  if (isStick) styleOf("stick")?.setProperty("inset", `${y}px auto auto ${x}px`);
}

/** @param {PointerEvent} event */
export function onTouchMove({ pointerId, clientX: x, clientY: y, timeStamp: time }) {
  const finger = fingers.get(pointerId);
  if (finger?.isStick) {
    tiltStick(x - finger.x, y - finger.y);
  } else if (finger) {
    addLook((x - finger.x) * LOOK_SCALE, (y - finger.y) * LOOK_SCALE);
    Object.assign(finger, { x, y, travel: finger.travel + Math.hypot(x - finger.x, y - finger.y) });
    finger.path.push({ time, x, y });
    if (finger.travel > DRAG_THRESHOLD) finger.pendingClick = "";
  }
}

/** @param {Event} event Its default is a click, on whatever menu is there by then. */
const preventClick = (event) => event.cancelable && event.preventDefault();

addEventListener("pointerup", onPointerEnd);
addEventListener("pointercancel", onPointerEnd);
onScreen(({ mode }) => mode === "playing" || fingers.forEach((_, pointerId) => onPointerEnd({ pointerId })));
