// Touch controls: a stick wherever the left thumb lands, and buttons. Dragging anywhere else, buttons included, looks.

import { element, onClicks } from "./dom.mjs";
import { letGo, press, sticks, turn } from "./input.mjs";
import { pause } from "./play.mjs";

const REACH = 48; // CSS pixels of the stick's travel
const LOOK = 2.2; // counts of a mouse to one CSS pixel
const STICK_SIDE = 0.42; // of the width

const layer = element("touch");
const fingers = new Map();

function tilt(x, y) {
  const share = 1 / Math.max(Math.hypot(x, y), REACH);
  sticks.splice(0, 2, x * share, y * share);
  element("knob").style.translate = `${x * share * REACH}px ${y * share * REACH}px`;
}

function lift({ pointerId }) {
  const finger = fingers.get(pointerId);
  fingers.delete(pointerId);
  if (finger?.button) {
    letGo(`Touch:${finger.button.dataset.touch}`);
    finger.button.classList.remove("down");
  } else if (finger?.walks) {
    tilt(0, 0);
    element("stick").removeAttribute("style");
  }
}

layer.addEventListener("pointerdown", ({ target, pointerId, clientX: x, clientY: y }) => {
  const button = target.dataset.touch && target;
  const walks = !button && x < STICK_SIDE * innerWidth && ![...fingers.values()].some((finger) => finger.walks);
  fingers.set(pointerId, { button, walks, x, y });
  if (button) press(`Touch:${button.dataset.touch}`), button.classList.add("down");
  if (walks) element("stick").style.inset = `${y}px auto auto ${x}px`;
});
layer.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const finger = fingers.get(pointerId);
  if (finger?.walks) tilt(x - finger.x, y - finger.y);
  else if (finger) {
    turn((x - finger.x) * LOOK, (y - finger.y) * LOOK);
    Object.assign(finger, { x, y });
  }
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, lift);
addEventListener("playstop", () => fingers.forEach((_, pointerId) => lift({ pointerId })));
onClicks({ "touch-pause": pause });
