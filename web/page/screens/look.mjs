// The choice of character and hat.

import { html } from "lit-html";
import { about, footer, radioGroup } from "./widgets.mjs";

/** @import { LookMenu } from "../generated/types" */

/** @param {LookMenu} menu */
export const look = (menu) => html`
  <h2>${menu.title}</h2>
  ${radioGroup(menu.characters, "tiles small")} ${radioGroup(menu.hats, "tiles small")} ${about(menu.about)}
  ${footer(menu.buttons)}
`;
