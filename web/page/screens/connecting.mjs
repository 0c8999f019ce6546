// The wait for a room.

import { html } from "lit-html";
import { about, footer } from "./widgets.mjs";

/** @import { ConnectingMenu } from "../generated/types" */

/** @param {ConnectingMenu} menu */
export const connecting = (menu) => html`
  <h2 id="connecting-title">${menu.title}</h2>
  <p id="connecting-problem" role="alert" .textContent=${menu.problem}></p>
  ${about(menu.about)} ${footer(menu.buttons)}
`;
