// A level's link.

import { html } from "lit-html";
import { about, footer, sharedLink } from "./widgets.mjs";

/** @import { SharingMenu } from "../generated/types" */

/** @param {SharingMenu} menu */
export const sharing = (menu) => html`
  <h2>${menu.title}</h2>
  <div class="rows choices quiet">${sharedLink(menu.link)}</div>
  ${about(menu.about)} ${about(menu.link.warning, "level-warning")} ${footer(menu.buttons)}
`;
