// Collects keyboard and mouse input between frames. The gamepad and touch add to it, and the game interprets it.

import { mode, onScreen } from "../application.mjs";
import { canvas } from "../canvas.mjs";
import "./browser-guards.mjs";
import { isLocked } from "./capture.mjs";
import { keyLabels, shortcutLetter } from "./key-names.mjs";
import { SpikeFilter } from "./mouse-spikes.mjs";

/** @typedef {[number, number]} Pair */

const PASSES_TO_BROWSER = /^(F\d+|Tab|Escape)$/;
const MAX_FIRST_MOVE = 150; // mouse counts. The first move after a lock can be a jump from the old cursor position.

/** @type {Set<string>} */
const held = new Set();
const spikes = new SpikeFilter();
const { classList } = document.body;
/** @returns {{ pressed: string[], look: Pair, pan: Pair, twist: number, wheel: number }} */
const nothingYet = () => ({ pressed: [], look: [0, 0], pan: [0, 0], twist: 0, wheel: 0 });
let sinceLastFrame = nothingYet();
let pointer = /** @type {Pair} */ ([0, 0]);
let lastClick = { at: pointer, isAgain: false, mode: mode() };

const isEditing = () => mode() === "editing";
const isListening = () => ["playing", "watching", "invited"].includes(mode());

/** @type {[number, number, number, number]} */
export const sticks = [0, 0, 0, 0];

/** @param {string} code */
export const releaseButton = (code) => held.delete(code);

/**
 * @param {number} right
 * @param {number} down
 */
export function addLook(right, down) {
  sinceLastFrame.look[0] += right;
  sinceLastFrame.look[1] += down;
}

/** @param {string} code */
export function press(code) {
  held.add(code);
  sinceLastFrame.pressed.push(code);
}

/**
 * @param {number} right
 * @param {number} down
 * @param {number} [clockwise] degrees
 */
export function addPan(right, down, clockwise = 0) {
  sinceLastFrame.pan[0] += right;
  sinceLastFrame.pan[1] += down;
  sinceLastFrame.twist += clockwise;
}

/** @param {number} notches */
export const addZoom = (notches) => void (sinceLastFrame.wheel += notches);

/** @param {Pair} to */
export const movePointer = (to) => void (pointer = to);

/** @param {Pair} at Something that is not a mouse presses the picture there. */
export function pressAt(at) {
  lastClick = { at, isAgain: false, mode: mode() };
  press("Mouse0");
}

export function takeInput() {
  const taken = sinceLastFrame;
  sinceLastFrame = nothingYet();
  const click = { pressed_at: lastClick.at, is_double_click: lastClick.isAgain };
  return { ...taken, ...click, held: [...held], sticks, key_labels: keyLabels(), pointer };
}

/** @param {boolean} keysToo Keys stay held through a pause, unless the page loses focus and may miss their release. */
function clear(keysToo) {
  for (const code of held) if (keysToo || /^(Mouse|Pad|Touch)/.test(code)) held.delete(code);
  sticks.fill(0);
  sinceLastFrame = nothingYet();
}

/** @param {KeyboardEvent} event */
function pressInEditor(event) {
  const { target } = event;
  const isInField = target instanceof HTMLInputElement && target.type === "text"; // It has all keys but Save and Open.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const letter = shortcutLetter(event);
    if (!(isInField ? /^[os]$/ : /^[acdosvxyz]$/).test(letter)) return;
    sinceLastFrame.pressed.push(`Ctrl+${event.shiftKey ? "Shift+" : ""}${letter}`);
  } else {
    const isForControl = target instanceof HTMLElement && target.matches("#editor :focus-visible");
    if (isInField || (isForControl ? /^(F\d+|Tab|Enter|Space|Arrow.*)$/ : /^(F\d+|Tab)$/).test(event.code)) return;
    if (!event.repeat) press(event.code);
  }
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  if (event.metaKey) held.clear(); // macOS sends no keyup for a key that is released while Command is down.
  if (isEditing()) return pressInEditor(event);
  if (event.ctrlKey || event.metaKey || event.altKey || PASSES_TO_BROWSER.test(event.code)) return;
  if (event.code === "Enter" && mode() !== "playing") return; // It presses the focused button.
  held.add(event.code);
  if (!isListening()) return;
  event.preventDefault();
  if (!event.repeat) press(event.code);
});
addEventListener("keyup", (event) => releaseButton(event.code));
addEventListener("mousedown", (event) => {
  const wasForAnotherScreen = event.detail > 1 && lastClick.mode !== mode(); // as in a double-click on Play
  lastClick = { at: [event.clientX, event.clientY], isAgain: event.detail > 1, mode: mode() };
  if (!isLocked() && !(isEditing() && event.target === canvas)) return;
  event.preventDefault();
  window.focus();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  pointer = lastClick.at;
  if (!wasForAnotherScreen) press(`Mouse${event.button}`);
});
addEventListener(
  "wheel",
  (event) => {
    if (!isEditing() || event.target !== canvas) return;
    event.preventDefault();
    addZoom(-event.deltaY / (event.deltaMode ? 3 : 100));
  },
  { passive: false },
);
addEventListener("mouseup", (event) => {
  if (mode() === "playing") event.preventDefault();
  releaseButton(`Mouse${event.button}`);
});
addEventListener("contextmenu", (event) => {
  if (mode() === "playing" || (isEditing() && !(event.target instanceof HTMLInputElement))) event.preventDefault();
});
addEventListener("blur", () => clear(true));
addEventListener("mousemove", ({ movementX, movementY, clientX, clientY, timeStamp }) => {
  if (isEditing() && held.has("Mouse2")) addLook(clientX - pointer[0], clientY - pointer[1]);
  if (isEditing() && held.has("Mouse1")) addPan(clientX - pointer[0], clientY - pointer[1]);
  pointer = [clientX, clientY];
  const isJump = classList.contains("just-locked") && Math.hypot(movementX, movementY) > MAX_FIRST_MOVE;
  if (isLocked() && !isJump) addLook(...spikes.filter(movementX, movementY, timeStamp));
});
document.addEventListener("pointerlockchange", () => {
  classList.add("just-locked");
  setTimeout(() => classList.remove("just-locked"), 60);
});

let lastMode = mode();
onScreen((screen) => {
  if (screen.mode !== lastMode && screen.mode !== "playing") clear(false);
  lastMode = screen.mode;
});
