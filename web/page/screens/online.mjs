// Play online.

import { html, nothing } from "lit-html";
import { about, buttons, footer, textField } from "./widgets.mjs";

/** @import { OnlineMenu } from "../generated/types" */

/** @param {OnlineMenu} menu */
export const online = (menu) => html`
  <h2 id="online-title">${menu.title}</h2>
  <div class="rows">${textField(menu.name)}</div>
  ${menu.ways.length ? html`<div class="choices">${buttons(menu.ways)}</div>` : nothing}
  <div class="rows choices">${textField(menu.code)}</div>
  <div id="open-rooms" class="rows choices quiet scrolls">
    ${menu.rooms.map((room) => html`<div>${room.about}<span>${buttons(room.buttons)}</span></div>`)}
    ${about(menu.status)}
  </div>
  ${footer(menu.buttons)}
`;
