// While a box of the Keys screen waits, sends the next key, or the next mouse button on that box, to the game.

import { screen, send } from "../application.mjs";

const CLICK_DELAY = 50; // milliseconds after a button's release within which its click comes
let isSwallowingClick = false;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener(
  "keydown",
  (event) => {
    if (!screen()?.awaits_key) return;
    swallow(event);
    if (!event.repeat) send({ type: "ChooseKey", code: event.code });
  },
  true,
);
addEventListener(
  "mousedown",
  (event) => {
    if (!screen()?.awaits_key) return;
    const isOnBox = event.target instanceof Element && event.target.ariaPressed === "true";
    if (event.button === 0 && !isOnBox) return send({ type: "Cancel" });
    swallow(event);
    isSwallowingClick = true;
    const isSecondClick = event.button === 0 && event.detail > 1; // of a double-click on the box
    if (!isSecondClick) send({ type: "ChooseKey", code: `Mouse${event.button}` });
  },
  true,
);
addEventListener("mouseup", (event) => {
  if (!isSwallowingClick) return;
  event.preventDefault(); // The side buttons would otherwise go back or forward.
  setTimeout(() => (isSwallowingClick = false), CLICK_DELAY);
});
addEventListener("pointerdown", () => (isSwallowingClick = false), true);
for (const type of ["click", "auxclick", "contextmenu"]) {
  addEventListener(type, (event) => isSwallowingClick && swallow(event), true);
}
