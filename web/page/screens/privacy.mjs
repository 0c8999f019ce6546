// What the game stores and sends.

import { html } from "lit-html";
import { footer } from "./widgets.mjs";

/** @import { PrivacyMenu } from "../generated/types" */

/** @param {PrivacyMenu} menu */
export const privacy = (menu) => html`
  <h2>${menu.title}</h2>
  ${menu.paragraphs.map((text) => html`<p>${text}</p>`)} ${footer(menu.buttons)}
`;
