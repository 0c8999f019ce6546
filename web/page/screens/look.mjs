// The choice of character, hat and gear.

import { html } from "lit-html";
import { about, footer, radioGroup } from "./widgets.mjs";

/** @import { LookMenu } from "../generated/types" */

/** @param {LookMenu} menu */
export const look = (menu) => html`
  <h2>${menu.title}</h2>
  ${radioGroup(menu.pages, "segments")}
  ${menu.choices.map((choice) => radioGroup(choice, choice.id === "gear" ? "tiles" : "tiles small"))}
  ${about(menu.about)} ${footer(menu.buttons)}
`;
