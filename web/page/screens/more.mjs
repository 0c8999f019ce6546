// All that is one step from the main menu.

import { html } from "lit-html";
import { about, buttons, footer, keyCaps } from "./widgets.mjs";

/** @import { ControlsHelp, MoreMenu } from "../generated/types" */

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

/** @param {MoreMenu} menu */
export const more = (menu) => html`
  <div id="ways" class="big-tiles">${buttons(menu.ways)}</div>
  ${controls(menu.controls)}
  <div id="model-choices" class="choices quiet">${buttons(menu.others)}</div>
  <footer><a href="NOTICES.txt" target="_blank">${menu.licences}</a></footer>
  ${footer(menu.buttons)}
`;
