// In the replay viewer, dragging looks round. With the free camera, a finger at the left of the picture flies it.

import { screen } from "../application.mjs";
import { canvas } from "../canvas.mjs";
import { addLook, sticks } from "./keyboard-mouse.mjs";
import { LOOK_SCALE, STICK_AREA, STICK_RADIUS } from "./touch.mjs";

/** @type {Map<number, { x: number, y: number, flies: boolean }>} */
const drags = new Map();

canvas.addEventListener("pointerdown", ({ pointerId, pointerType, clientX: x, clientY: y }) => {
  const menu = screen()?.menu;
  if (menu?.type !== "viewer") return;
  drags.set(pointerId, { x, y, flies: menu.can_fly && pointerType !== "mouse" && x < STICK_AREA * innerWidth });
});
addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const drag = drags.get(pointerId);
  if (drag?.flies) {
    sticks.splice(0, 2, (x - drag.x) / STICK_RADIUS, (y - drag.y) / STICK_RADIUS);
  } else if (drag) {
    addLook((x - drag.x) * LOOK_SCALE, (y - drag.y) * LOOK_SCALE);
    Object.assign(drag, { x, y });
  }
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(type, ({ pointerId }) => drags.delete(pointerId) && sticks.fill(0));
}
