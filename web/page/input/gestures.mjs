// Describes the click, tap or key press that is working a widget, so that the game can tell a double press.

/** @import { Gesture } from "../generated/types" */

const SAME_PLACE = 30; // CSS pixels between two taps

/** @type {Gesture | undefined} */
let latest;
let lastTap = [Infinity, Infinity];
let lastKey = "";

/** Each gesture is given once. A change that comes from none, as from a screen reader, counts as a new one. */
export function takeGesture() {
  const gesture = latest ?? { time: performance.now(), is_again: false };
  latest = undefined;
  return gesture;
}

/**
 * @param {string} key or a pad's button. An empty one is a step through the menu, which may be repeated at will.
 * @param {number} time
 */
export function noteKey(key, time) {
  latest = { time, is_again: Boolean(key) && key === lastKey };
  lastKey = key;
}

addEventListener(
  "pointerdown",
  ({ pointerType, clientX: x, clientY: y, timeStamp: time }) => {
    const isNear = Math.hypot(x - lastTap[0], y - lastTap[1]) < SAME_PLACE;
    [latest, lastTap, lastKey] = [{ time, is_again: pointerType !== "mouse" && isNear }, [x, y], ""];
  },
  true,
);
addEventListener("mousedown", ({ detail }) => latest && (latest.is_again ||= detail > 1), true);
addEventListener(
  "keydown",
  (event) => {
    const isPress = ["Enter", "NumpadEnter", "Space"].includes(event.code);
    if (isPress && event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
    noteKey(isPress ? event.code : "", event.timeStamp);
  },
  true,
);
