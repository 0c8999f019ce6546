// Gamepad input, in play and in the menus.

import { mode, send } from "../application.mjs";
import { unlockAudio } from "../platform/audio.mjs";
import { text } from "../text.mjs";
import { reportRelease } from "./capture.mjs";
import { device, setDevice } from "./device.mjs";
import { releaseEditorKeys, workEditor } from "./editor-pad.mjs";
import { noteKey } from "./gestures.mjs";
import { press, releaseButton, sticks } from "./keyboard-mouse.mjs";
import { activateFocused, navigate } from "./navigation.mjs";

const [A, B, START] = [0, 1, 9];
const DPAD = new Map([[12, [0, -1]], [13, [0, 1]], [14, [-1, 0]], [15, [1, 0]]]); // prettier-ignore
const [PRESS_THRESHOLD, TILT_THRESHOLD] = [0.35, 0.6];
const [FIRST_REPEAT, REPEAT] = [400, 130]; // milliseconds

/** @type {boolean[]} */
let wasDown = [];
let repeatAt = 0;
let isPolling = false;
let hasWarned = false;

/** @param {GamepadButton} button */
const isDown = (button) => button.value > PRESS_THRESHOLD;

/** Unmapped devices are ignored: an axis may be a wheel, or a trigger that rests at one end. */
function latestPad() {
  const all = navigator.getGamepads().filter((each) => each !== null);
  const pads = all.filter((each) => each.mapping !== "");
  if (!hasWarned && !pads.length && all.some((each) => each.buttons.some(isDown))) {
    hasWarned = true;
    send({ type: "Warn", text: text.unknown_pad });
  }
  return pads.sort((a, b) => b.timestamp - a.timestamp).at(0);
}

/** @param {number} now */
function poll(now) {
  requestAnimationFrame(poll);
  const pad = latestPad();
  const down = pad?.buttons.map(isDown) ?? [];
  const axes = sticks.map((_, axis) => pad?.axes[axis] ?? 0);
  const pressed = down.flatMap((isDownNow, button) => (isDownNow && !wasDown[button] ? [button] : []));
  const released = wasDown.flatMap((was, button) => (was && !down[button] ? [button] : []));
  for (const button of released) releaseButton(`Pad${button}`);
  wasDown = down;
  if (pressed.length || axes.some((tilt) => Math.abs(tilt) > TILT_THRESHOLD)) setDevice("pad");
  if (pressed.length) unlockAudio();
  if (mode() === "editing") return device() === "pad" && workEditor(now, { down, pressed, released, axes });
  if (released.length && device() === "pad") releaseEditorKeys();
  if (mode() !== "playing") return workMenu(now, down, pressed, axes);
  if (device() !== "touch") sticks.splice(0, 4, ...axes);
  for (const button of pressed) {
    if (button === START) reportRelease();
    else press(`Pad${button}`);
  }
}

/**
 * @param {number} now
 * @param {boolean[]} down
 * @param {number[]} pressed
 * @param {number[]} axes
 */
function workMenu(now, down, pressed, axes) {
  const tilt = axes.slice(0, 2).map((each) => (Math.abs(each) > TILT_THRESHOLD ? Math.sign(each) : 0));
  const [horizontal, vertical] = [...DPAD].find(([button]) => down[button])?.[1] ?? tilt;
  if (!horizontal && !vertical) {
    repeatAt = 0;
  } else if (now >= repeatAt) {
    noteKey("", now);
    navigate(vertical ? 0 : horizontal, vertical);
    repeatAt = now + (repeatAt ? REPEAT : FIRST_REPEAT);
  }
  for (const button of pressed) noteKey(`Pad${button}`, now);
  if (pressed.includes(A) || pressed.includes(START)) activateFocused();
  if (pressed.includes(B)) send({ type: "Cancel" });
}

addEventListener("gamepadconnected", () => {
  if (!isPolling) requestAnimationFrame(poll);
  isPolling = true;
});
addEventListener("gamepaddisconnected", () => device() === "pad" && reportRelease());
