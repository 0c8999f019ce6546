// What is over the picture during play: the touch controls, which input/touch.mjs works.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { onTouchMove, onTouchStart } from "../input/touch.mjs";
import { actionIcon, pauseIcon } from "./icons.mjs";
import { text } from "../text.mjs";

/** @import { PlayingMenu, TouchButton } from "../generated/types" */

/** @param {TouchButton} button */
const touchButton = ({ action, label, flicks }) =>
  html`<div data-touch=${action} role="button" aria-label=${label}>
    ${actionIcon(action)} ${Object.entries(flicks).map(([way, each]) => html`<i class=${way}>${actionIcon(each)}</i>`)}
  </div>`;

/** @param {PlayingMenu} menu */
export const playing = (menu) => html`
  <div
    id="touch"
    class=${menu.is_left_handed ? "mirrored" : nothing}
    style=${styleMap({ "--scale": menu.size })}
    @pointerdown=${(/** @type {never} */ event) => onTouchStart(event, menu)}
    @pointermove=${onTouchMove}
  >
    <div id="stick"><div id="knob"></div></div>
    <p id="drag-hint">${menu.look}</p>
    ${repeat(menu.buttons, ({ action }) => action, touchButton)}
    <button id="touch-pause" aria-label=${menu.pause}>${pauseIcon}</button>
    ${menu.skip ? html`<button id="touch-skip">${menu.skip}</button>` : nothing}
  </div>
  <p id="muted" role="status">${text.muted}</p>
`;
