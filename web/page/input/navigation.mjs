// Works the menus with the arrow keys or a pad.

import { mode, send } from "../application.mjs";

const FOCUSABLE = `button:enabled, a, summary, select:enabled, input:enabled:not([type=radio]), input:enabled:checked,
  [role=radiogroup]:not(:has(:checked)) > :first-child input:enabled`;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {string} selector */
const queryVisible = (selector) =>
  /** @type {HTMLElement[]} */ (
    [...document.querySelectorAll(selector)].filter(
      (each) => each.getClientRects().length && !each.closest("details:not([open]) > :not(summary)"),
    )
  );

/**
 * Left and right change the focused slider, list or radio group. Any other step moves the focus.
 * @param {number} right
 * @param {number} down
 */
export function navigate(right, down) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (right && focused instanceof HTMLInputElement && focused.type === "range") {
    focused.stepUp(right);
    focused.dispatchEvent(new Event("input"));
  } else if (right && focused instanceof HTMLSelectElement) {
    focused.selectedIndex = Math.min(Math.max(focused.selectedIndex + right, 0), focused.length - 1);
    focused.dispatchEvent(new Event("change"));
  } else if (right && focused instanceof HTMLInputElement && focused.type === "radio") {
    const row = queryVisible(`input[name="${focused.name}"]:enabled`);
    const next = row[row.indexOf(focused) + right];
    next?.click();
    next?.focus();
  } else {
    const targets = queryVisible(FOCUSABLE);
    targets.at((targets.indexOf(focused) + right + down) % targets.length)?.focus({ focusVisible: true });
  }
}

export function activateFocused() {
  const focused = queryVisible(FOCUSABLE).find((each) => each === document.activeElement);
  (focused ?? queryVisible(".first")[0])?.click();
}

addEventListener("keydown", (event) => {
  const field = event.target instanceof HTMLInputElement && event.target.type === "text" ? event.target : undefined;
  if (event.code === "Escape" && !event.repeat) {
    if (mode() === "editing") field?.blur();
    else if (mode() !== "loading") send({ type: "Cancel" });
  }
  if (!["loading", "menu", "paused", "invited"].includes(mode())) return;
  const [right, down] = ARROWS[event.code] ?? [0, 0];
  // Where the game waits for its first key, an arrow is one.
  if (mode() !== "invited" && (down || (right && !field))) {
    event.preventDefault();
    navigate(right, down);
  }
  if (event.code === "Enter" && event.target === document.body && !event.repeat) {
    event.preventDefault(); // It would go on to press the button that has the focus next.
    activateFocused();
  }
});
