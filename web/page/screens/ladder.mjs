// The ladder of rivals.

import { html } from "lit-html";
import { about, footer, radioGroup } from "./widgets.mjs";

/** @import { LadderMenu } from "../generated/types" */

/** @param {LadderMenu} menu */
export const ladder = (menu) => html`
  <h2>${menu.title}</h2>
  ${radioGroup(menu.rivals, "tiles")}
  <div id="rival-about">
    <p id="rival-title">${menu.name}</p>
    ${about(menu.counter, "rival-counter")} ${about(`${menu.match} ${menu.prize}`)}
    ${about(menu.goals.map((goal) => `★ ${goal}`).join("   "), "rival-goals")}
  </div>
  ${footer(menu.buttons)}
`;
