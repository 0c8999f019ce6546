// Collects keyboard and mouse input between frames. The gamepad and touch add to it, and the game interprets it.

import "./browser-guards.mjs";
import { keyLabels, shortcutLetter } from "./key-names.mjs";
import { SpikeFilter } from "./mouse-spikes.mjs";
import { isLocked, resume } from "./pointer-lock.mjs";
import { state } from "../menus/screens.mjs";
import { modelDialogIsOpen } from "../models/model-picker.mjs";

const PASSES_TO_BROWSER = /^(F\d+|Tab|Escape)$/;
const MAX_FIRST_MOVE = 150; // mouse counts. The first move after a lock can be a jump from the old cursor position.

const held = new Set(), spikes = new SpikeFilter();
const { classList } = document.body;
let pressed = [], look = [0, 0], wheel = 0, typed = ""; // since the last frame
let pointer = [0, 0], pressedAt = [0, 0];

const editing = () => state() === "editing" && !modelDialogIsOpen();
const listening = () => state() === "playing" || state() === "watching" || (state() === "invited" && !modelDialogIsOpen());

export const sticks = [0, 0, 0, 0];
export const releaseButton = (code) => held.delete(code);
export const addLook = (right, down) => (look = [look[0] + right, look[1] + down]);

export function press(code) {
  held.add(code);
  pressed.push(code);
}

export function takeInput() {
  const down = listening() || editing() ? [...held] : [];
  const input = { held: down, pressed, look, sticks, key_labels: keyLabels(), pointer, pressed_at: pressedAt, wheel, typed };
  [pressed, look, wheel, typed] = [[], [0, 0], 0, ""];
  return input;
}

/** Keys stay held through a pause, unless the page loses focus and so may miss their release. */
function clear({ type }) {
  for (const code of held) if (type === "blur" || /^(Mouse|Pad|Touch)/.test(code)) held.delete(code);
  sticks.fill(0);
  takeInput();
}

function pressInEditor(event) {
  const { key, code } = event;
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const letter = shortcutLetter(event);
    if (!/^[acdosvxyz]$/.test(letter)) return;
    pressed.push(`Ctrl+${event.shiftKey ? "Shift+" : ""}${letter}`);
  } else {
    if (/^(F\d+|Tab)$/.test(code)) return;
    if ([...key].length === 1) typed += key;
    if (!event.repeat || code === "Backspace") press(code);
  }
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  if (event.metaKey) held.clear(); // macOS sends no keyup for a key that is released while Command is down.
  if (editing() && event.target.matches?.("input, textarea")) return; // The keys are the text field's.
  if (editing()) return pressInEditor(event);
  if (event.ctrlKey || event.metaKey || event.altKey || PASSES_TO_BROWSER.test(event.code)) return;
  if (event.code === "Enter" && state() !== "playing") return; // It presses the focused button.
  held.add(event.code);
  if (!listening()) return;
  event.preventDefault();
  if (event.repeat) return;
  press(event.code);
  if (state() === "invited" && document.body.dataset.doing === "match") resume(); // the match waits for a key
});
addEventListener("keyup", (event) => releaseButton(event.code));
addEventListener("mousedown", (event) => {
  if (!isLocked() && !(editing() && event.target.id === "canvas")) return;
  event.preventDefault();
  window.focus();
  pointer = pressedAt = [event.clientX, event.clientY];
  press(`Mouse${event.button}`);
});
addEventListener("wheel", (event) => {
  if (!editing()) return;
  event.preventDefault();
  wheel -= event.deltaY / (event.deltaMode ? 3 : 100);
}, { passive: false });
addEventListener("mouseup", (event) => {
  if (state() === "playing") event.preventDefault();
  releaseButton(`Mouse${event.button}`);
});
addEventListener("contextmenu", (event) => (state() === "playing" || editing()) && event.preventDefault());
addEventListener("blur", clear);
addEventListener("playstop", clear);
addEventListener("mousemove", ({ movementX, movementY, clientX, clientY, timeStamp }) => {
  if (editing() && held.has("Mouse2")) addLook(clientX - pointer[0], clientY - pointer[1]);
  pointer = [clientX, clientY];
  const isJump = classList.contains("just-locked") && Math.hypot(movementX, movementY) > MAX_FIRST_MOVE;
  if (isLocked() && !isJump) addLook(...spikes.filter(movementX, movementY, timeStamp));
});
document.addEventListener("pointerlockchange", () => {
  classList.add("just-locked");
  setTimeout(() => classList.remove("just-locked"), 60);
});
