// Set up a match.

import { html, nothing } from "lit-html";
import { about, checkbox, footer, radioGroup, select } from "./widgets.mjs";

/** @import { SetupForm, SetupMenu } from "../generated/types" */

const PICTURED = ["mode", "arena"];

/** @param {SetupForm} form */
export const setupRows = ({ choices, own_arena: ownArena, specials }) => html`
  ${choices.map(
    (choice) => html`
      <div>${choice.label} ${radioGroup(choice, PICTURED.includes(choice.id) ? "segments scenes" : "segments")}</div>
      ${choice.id === "arena" && ownArena ? select(ownArena) : nothing}
    `,
  )}
  ${checkbox(specials)}
`;

/** @param {SetupMenu} menu */
export const setup = (menu) => html`
  <h2>${menu.title}</h2>
  <div id="setup-form" class="rows">
    ${setupRows(menu.form)} ${about(menu.form.about)} ${menu.wear ? checkbox(menu.wear) : nothing}
  </div>
  ${footer(menu.buttons)}
`;
