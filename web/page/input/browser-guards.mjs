// Keeps the browser from acting on input that was meant for the game.

import { mode, screen } from "../application.mjs";

/**
 * Whether this element, or one that holds it, has further to scroll the way that the wheel turns.
 * @param {EventTarget | null} node
 * @param {WheelEvent} event
 * @returns {boolean}
 */
function canScroll(node, event) {
  if (!(node instanceof Element)) return false;
  const { overflowX, overflowY } = getComputedStyle(node);
  /** @type {(overflow: string, delta: number, position: number, range: number) => boolean} */
  const hasRoom = (overflow, delta, position, range) =>
    /auto|scroll/.test(overflow) && (delta < 0 ? position > 0 : delta > 0 && position < range - 1);
  const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
  return (
    hasRoom(overflowY, event.deltaY, node.scrollTop, node.scrollHeight - node.clientHeight) ||
    hasRoom(overflowX, sideways, node.scrollLeft, node.scrollWidth - node.clientWidth) ||
    canScroll(node.parentElement, event)
  );
}

// Having the focus does not tell this, as the menu takes that by itself.
let isInUse = false;
for (const type of ["pointerdown", "keydown", "blur"]) addEventListener(type, () => (isInUse = type !== "blur"));

// The wheel would scroll a page that has the game in a frame. That is right only until the visitor clicks on the game.
addEventListener(
  "wheel",
  (event) => {
    const isForBrowser = !isInUse || event.ctrlKey || canScroll(event.target, event); // With Ctrl it zooms.
    if (mode() === "playing" || !isForBrowser) event.preventDefault();
  },
  { passive: false },
);

// A page cannot take Ctrl+W from the browser, and W walks forward. It can have the browser ask before it closes.
addEventListener("beforeunload", (event) => {
  if (!screen()?.confirms_closing) return;
  event.preventDefault();
  event.returnValue = true; // for Chromium before 119
});
