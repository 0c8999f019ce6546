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
const nothingYet = () => ({ pressed: /** @type {string[]} */ ([]), look: /** @type {Pair} */ ([0, 0]), wheel: 0 });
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
  const isInField = event.target instanceof HTMLInputElement; // It has all the keys, but for Save and Open.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const letter = shortcutLetter(event);
    if (!(isInField ? /^[os]$/ : /^[acdosvxyz]$/).test(letter)) return;
    sinceLastFrame.pressed.push(`Ctrl+${event.shiftKey ? "Shift+" : ""}${letter}`);
  } else {
    if (isInField || /^(F\d+|Tab)$/.test(event.code)) return;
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
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  pointer = lastClick.at;
  if (!wasForAnotherScreen) press(`Mouse${event.button}`);
});
addEventListener(
  "wheel",
  (event) => {
    if (!isEditing()) return;
    event.preventDefault();
    sinceLastFrame.wheel -= event.deltaY / (event.deltaMode ? 3 : 100);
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
