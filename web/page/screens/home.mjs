// The main menu.

import { html } from "lit-html";
import { button, buttons } from "./widgets.mjs";

/** @import { HomeMenu } from "../generated/types" */

export const logo = html`<h1 translate="no">D<span class="ball">o</span>dgeball</h1>`;

/** @param {HomeMenu} menu */
export const home = (menu) => html`
  ${logo} ${button(menu.play)}
  <div id="ways" class="big-tiles">${buttons(menu.tiles)}</div>
  <div id="other-ways" class="choices quiet">${buttons(menu.others)}</div>
`;
