// The ladder of rivals.

import { html } from "lit-html";
import { starIcon } from "./icons.mjs";
import { about, footer, radioGroup } from "./widgets.mjs";

/** @import { LadderMenu } from "../generated/types" */

/** @param {LadderMenu} menu */
export const ladder = (menu) => html`
  <h2>${menu.title}</h2>
  ${radioGroup(menu.rivals, "tiles")}
  <div id="rival-about">
    <p id="rival-title">${menu.name}</p>
    ${about(menu.counter, "rival-counter")} ${about(`${menu.match} ${menu.prize}`)}
    <p id="rival-goals" class="about">${menu.goals.map((goal) => html`<span>${starIcon(true)} ${goal}</span>`)}</p>
  </div>
  ${footer(menu.buttons)}
`;
