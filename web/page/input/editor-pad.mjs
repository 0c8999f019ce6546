// In the editor, a pad's left stick moves a pointer, and A presses whatever is under it.

import { canvas } from "../canvas.mjs";
import { addLook, addZoom, movePointer, press, pressAt, releaseButton } from "./keyboard-mouse.mjs";

const [A, B, LEFT_TRIGGER, RIGHT_TRIGGER] = [0, 1, 6, 7];
/** The key that each other button stands for. */
const KEYS = new Map([[B, "Escape"], [2, "Delete"], [3, "KeyR"], [4, "KeyQ"], [5, "KeyE"], [9, "KeyP"], [12, "KeyW"], [13, "KeyS"], [14, "KeyA"], [15, "KeyD"]]); // prettier-ignore
const [POINTER_SPEED, LOOK_SPEED, ZOOM_SPEED] = [0.8, 0.5, 0.012]; // pixels, mouse counts and notches, per millisecond
const DEAD_ZONE = 0.16;

const pointer = Object.assign(document.createElement("div"), { id: "pad-pointer" });
let [x, y, lastTime] = [innerWidth / 2, innerHeight / 2, 0];

/** @param {number | undefined} tilt Its square gives fine control near the middle. */
const eased = (tilt = 0) => (Math.abs(tilt) > DEAD_ZONE ? tilt * Math.abs(tilt) : 0);

/** @param {Element | null} target */
function pressOn(target) {
  if (target === canvas) {
    pressAt([x, y]);
  } else if (target instanceof HTMLSelectElement) {
    target.selectedIndex = (target.selectedIndex + 1) % target.length;
    target.dispatchEvent(new Event("change"));
  } else if (target instanceof HTMLElement) {
    target.click();
  }
}

/** Let go of all that the pad holds down. */
export function releaseEditorKeys() {
  for (const code of ["Mouse0", ...KEYS.values()]) releaseButton(code);
}

/**
 * @param {number} now
 * @param {{ down: boolean[], pressed: number[], released: number[], axes: number[] }} pad
 */
export function workEditor(now, { down, pressed, released, axes }) {
  const elapsed = Math.min(now - lastTime, 100);
  lastTime = now;
  x = Math.min(Math.max(x + eased(axes[0]) * POINTER_SPEED * elapsed, 0), innerWidth - 1);
  y = Math.min(Math.max(y + eased(axes[1]) * POINTER_SPEED * elapsed, 0), innerHeight - 1);
  if (!pointer.isConnected) document.body.append(pointer);
  pointer.style.translate = `${x}px ${y}px`;
  movePointer([x, y]);
  const target = document.elementFromPoint(x, y);
  const panel = target?.closest(".scrolls");
  if (panel) panel.scrollBy(eased(axes[2]) * elapsed, eased(axes[3]) * elapsed);
  else addLook(eased(axes[2]) * LOOK_SPEED * elapsed, eased(axes[3]) * LOOK_SPEED * elapsed);
  addZoom((Number(down[RIGHT_TRIGGER] ?? 0) - Number(down[LEFT_TRIGGER] ?? 0)) * ZOOM_SPEED * elapsed);
  if (pressed.includes(A)) pressOn(target);
  if (released.includes(A)) releaseButton("Mouse0");
  for (const [button, code] of KEYS) {
    if (pressed.includes(button)) press(code);
    if (released.includes(button)) releaseButton(code);
  }
}
