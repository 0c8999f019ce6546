// The main menu.

import { html } from "lit-html";
import { about, button, buttons, keyCaps } from "./widgets.mjs";

/** @import { ControlsHelp, HomeMenu } from "../generated/types" */

export const logo = html`<h1 translate="no">D<span class="ball">o</span>dgeball</h1>`;

/** @param {ControlsHelp} help */
export const controls = ({ keys, touch }) =>
  touch
    ? about(touch, "touch-help")
    : html`<dl id="controls">
        ${keys.map(
          (help) =>
            html`<dt>${keyCaps(help)}</dt>
              <dd>${help.meaning}</dd>`,
        )}
      </dl>`;

/** @param {HomeMenu} menu */
export const home = (menu) => html`
  ${logo} ${button(menu.play)}
  <div id="ways" class="choices">${buttons(menu.ways)}</div>
  ${controls(menu.controls)}
  <div id="model-choices" class="choices quiet">${buttons(menu.models)}</div>
  <footer><a href="NOTICES.txt" target="_blank">${menu.licences}</a></footer>
`;
