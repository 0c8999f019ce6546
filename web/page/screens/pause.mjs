// The pause menu, and the invitation to click that comes before play.

import { html, nothing } from "lit-html";
import { logo } from "./home.mjs";
import { controls } from "./more.mjs";
import { button, buttons, keyCaps } from "./widgets.mjs";

/** @import { PauseMenu } from "../generated/types" */

/** @param {PauseMenu} menu */
export const pause = (menu) => html`
  ${logo} ${button(menu.play)}
  <div id="ways" class="choices">${buttons(menu.ways)}</div>
  ${menu.controls ? controls(menu.controls) : nothing}
  <div id="model-choices" class="choices quiet">${buttons(menu.models)}</div>
  <footer id="debug-keys">${menu.debug_keys.map((help) => html`${keyCaps(help)} ${help.meaning} `)}</footer>
`;
