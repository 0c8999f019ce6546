// Puts the focus where a keyboard or a pad expects it as the screen changes.

/** @import { Screen } from "../generated/types" */

/** @type {string[]} For each depth, the id of what had the focus when the player went on from there. */
const left = [];
let shown = { depth: 0, name: "" };

/** @param {Element | null | undefined} element */
const focus = (element) => element instanceof HTMLElement && element.focus({ preventScroll: true });

/**
 * @param {Screen} screen
 * @param {() => void} draw
 */
export function keepingFocus({ depth, menu, mode }, draw) {
  const [before, focused] = [shown, document.activeElement];
  const row = focused?.closest("[data-row]");
  left[before.depth] = focused?.id ?? "";
  shown = { depth, name: `${menu?.type} ${mode === "invited"}` };
  draw();
  if (!["loading", "menu", "paused"].includes(mode)) {
    // Space and Enter belong to the game.
    if (shown.name !== before.name && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  } else if (shown.name !== before.name) {
    const returnedTo = depth < before.depth ? document.getElementById(left[depth] ?? "") : null;
    focus(returnedTo ?? document.querySelector(".first"));
  } else if (row && document.activeElement === document.body) {
    // The button has gone from its row.
    focus(row.querySelector("button"));
  }
}
