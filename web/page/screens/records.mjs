// The player's records.

import { html } from "lit-html";
import { about, footer } from "./widgets.mjs";

/** @import { RecordsMenu } from "../generated/types" */

/** @param {RecordsMenu} menu */
export const records = (menu) => html`
  <h2>${menu.title}</h2>
  <table id="record-table">
    ${menu.figures.map(
      ({ name, value }) =>
        html`<tr>
          <td>${name}</td>
          <td>${value}</td>
        </tr>`,
    )}
  </table>
  ${about(menu.about)} ${footer(menu.buttons)}
`;
