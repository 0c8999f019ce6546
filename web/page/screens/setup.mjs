// Set up a match.

import { html, nothing } from "lit-html";
import { about, checkbox, footer, radioGroup, select, slider } from "./widgets.mjs";

/** @import { RulesForm, SetupForm, SetupMenu } from "../generated/types" */

const PICTURED = ["mode", "arena"];

/** @param {RulesForm} form */
const rulesRows = ({ presets, title, sliders, ball_kind: ballKind }) => html`
  <div>${presets.label} ${radioGroup(presets, "segments small")}</div>
  ${
    ballKind
      ? html`<details id="own-rules">
          <summary>${title}</summary>
          <div class="rows">${sliders.map(slider)} ${select(ballKind)}</div>
        </details>`
      : nothing
  }
`;

/** @param {SetupForm} form */
export const setupRows = ({ choices, own_arena: ownArena, specials, rules }) => html`
  ${choices.map(
    (choice) => html`
      <div>
        <span>${choice.label}</span>
        ${radioGroup(choice, PICTURED.includes(choice.id) ? "segments scenes" : "segments")}
      </div>
      ${choice.id === "arena" && ownArena ? select(ownArena) : nothing}
    `,
  )}
  ${rulesRows(rules)} ${checkbox(specials)}
`;

/** @param {SetupMenu} menu */
export const setup = (menu) => html`
  <h2>${menu.title}</h2>
  <div id="setup-form" class="rows">
    ${setupRows(menu.form)} ${about(menu.form.about)} ${menu.wear ? checkbox(menu.wear) : nothing}
  </div>
  ${footer(menu.buttons)}
`;
