// What is over the picture during play: the touch controls, which input/touch.mjs works.

import { html } from "lit-html";
import { onTouchMove, onTouchStart } from "../input/touch.mjs";
import { pauseIcon } from "./icons.mjs";
import { text } from "../text.mjs";

/** @import { PlayingMenu } from "../generated/types" */

/** @param {PlayingMenu} menu */
export const playing = (menu) => html`
  <div id="touch" @pointerdown=${onTouchStart} @pointermove=${onTouchMove}>
    <div id="stick"><div id="knob">${menu.walk}</div></div>
    <p id="drag-hint">${menu.look}</p>
    ${menu.buttons.map(({ action, label }) => html`<div data-touch=${action}>${label}</div>`)}
    <button id="touch-pause" aria-label=${menu.pause}>${pauseIcon}</button>
  </div>
  <p id="muted" role="status">${text.muted}</p>
`;
