// Knows which input device was used last.

import { environment } from "../platform/environment.mjs";

/** @typedef {"mouse" | "pad" | "touch"} Device */

/** @type {Device} */
let current;

export const device = () => current;

/** @param {Device} name */
export function setDevice(name) {
  if (name !== current) document.body.dataset.device = current = name; // The attribute is for the styles.
}

setDevice(environment.is_touch_first ? "touch" : "mouse");
addEventListener("pointerdown", ({ pointerType }) => setDevice(pointerType === "mouse" ? "mouse" : "touch"), true);
addEventListener("keydown", ({ code, target }) => {
  if (code !== "Escape" && !(target instanceof HTMLInputElement)) setDevice("mouse"); // A phone has a keyboard too.
});
