// Getting round the menus with arrows, on a keyboard or a pad.

import { isShown } from "./dom.mjs";
import { state } from "./screens.mjs";

const STOPS = "button:enabled, a, input:enabled:not([type=radio]), input:enabled:checked";
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);

/** Sideways, on a slider or a row of choices, changes it. Otherwise the focus moves. */
export function steer(right, down) {
  const focused = document.activeElement;
  if (right && focused.type === "range") {
    focused.stepUp(right);
    focused.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (right && focused.type === "radio") {
    const row = [...focused.form.elements[focused.name]].filter(isShown);
    const next = row[row.indexOf(focused) + right];
    next?.click();
    next?.focus();
  } else {
    const stops = shown(STOPS);
    stops.at((stops.indexOf(focused) + right + down) % stops.length)?.focus({ focusVisible: true });
  }
}

export function choose() {
  if (document.activeElement.matches(STOPS) && isShown(document.activeElement)) document.activeElement.click();
  else shown(".first")[0]?.click();
}

export const retreat = () => shown("[data-back]")[0]?.click();

addEventListener("keydown", (event) => {
  const [right, down] = ARROWS[event.code] ?? [];
  if (state() === "playing" || state() === "editing" || (state() === "invited" && event.code !== "Escape")) return;
  if (event.code === "Escape") retreat();
  if (down || (right && event.target.type !== "text")) {
    event.preventDefault();
    steer(right, down);
  }
});
