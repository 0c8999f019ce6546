// In the editor, one finger does what the mouse's first button does. Two fingers move, turn and zoom the view.

import { mode, onScreen } from "../application.mjs";
import { canvas } from "../canvas.mjs";
import { addPan, addZoom, movePointer, press, pressAt, releaseButton } from "./keyboard-mouse.mjs";

const SECOND_FINGER_DELAY = 110; // milliseconds for which a finger waits for another, before it counts as a press
const NOTCHES_PER_DOUBLING = 9;

/** @typedef {{ x: number, y: number }} Place */

/** @type {Map<number, Place>} */
const fingers = new Map();
/** @type {Place | undefined} */
let waiting;
let isPressed = false;
let timer = 0;

function pressNow() {
  if (waiting) pressAt([waiting.x, waiting.y]);
  isPressed ||= Boolean(waiting);
  waiting = undefined;
}

function letGo() {
  clearTimeout(timer);
  releaseButton("Mouse0");
  [waiting, isPressed] = [undefined, false];
}

/** The middle of the first two fingers, and the distance and the angle from one to the other. */
function spread() {
  const [a, b] = fingers.values();
  if (!a || !b) return undefined;
  const [across, down] = [b.x - a.x, b.y - a.y];
  return {
    x: a.x + across / 2,
    y: a.y + down / 2,
    size: Math.hypot(across, down) + 1,
    angle: Math.atan2(down, across),
  };
}

canvas.addEventListener("pointerdown", (event) => {
  if (mode() !== "editing" || event.pointerType === "mouse") return;
  event.preventDefault(); // or the browser would follow it with a mouse's events
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const place = { x: event.clientX, y: event.clientY };
  fingers.set(event.pointerId, place);
  if (fingers.size === 1) {
    movePointer([place.x, place.y]);
    [waiting, timer] = [place, setTimeout(pressNow, SECOND_FINGER_DELAY)];
  } else {
    if (isPressed) press("CancelDrag");
    letGo();
  }
});

addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  if (!fingers.has(pointerId)) return;
  const before = spread();
  fingers.set(pointerId, { x, y });
  const after = spread();
  movePointer(after ? [after.x, after.y] : [x, y]);
  if (!before || !after) return;
  const turn = ((((after.angle - before.angle) * 180) / Math.PI + 540) % 360) - 180;
  addPan(after.x - before.x, after.y - before.y, turn);
  addZoom(NOTCHES_PER_DOUBLING * Math.log2(after.size / before.size));
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(type, ({ pointerId }) => {
    if (!fingers.delete(pointerId)) return;
    if (type === "pointerup") pressNow();
    else if (isPressed) press("CancelDrag");
    letGo();
  });
}

onScreen((screen) => screen.mode === "editing" || fingers.clear());
