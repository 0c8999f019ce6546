// The key bindings. input/key-capture.mjs takes the key that a box waits for.

import { html } from "lit-html";
import "../input/key-capture.mjs";
import { buttons, footer } from "./widgets.mjs";

/** @import { KeysMenu } from "../generated/types" */

/** @param {KeysMenu} menu */
export const keys = (menu) => html`
  <h2>${menu.title}</h2>
  <div id="bindings" class="choices quiet">
    ${menu.bindings.map(({ title, boxes }) => html`<div><span>${title}</span>${buttons(boxes)}</div>`)}
  </div>
  <p id="binding-status" role="status">${menu.status}</p>
  ${footer(menu.buttons)}
`;
