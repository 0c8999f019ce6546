// The settings.

import { html, nothing } from "lit-html";
import { about, checkbox, footer, select, slider } from "./widgets.mjs";

/** @import { SettingsMenu } from "../generated/types" */

/** @param {SettingsMenu} menu */
export const settings = (menu) => html`
  <h2>${menu.title}</h2>
  <div id="settings-form" class="rows">
    ${menu.language ? select(menu.language) : nothing} ${menu.sliders.map(slider)} ${menu.checkboxes.map(checkbox)}
  </div>
  ${about(menu.risk, "risk")} ${footer(menu.buttons)}
`;
