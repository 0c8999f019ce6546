// Importing a model, and the preview's controls.

import { html, nothing } from "lit-html";
import { button, buttons, checkbox, radioGroup } from "./widgets.mjs";

/** @import { ImportingMenu, ModelsMenu } from "../generated/types" */

/** @param {ImportingMenu} menu */
export const importing = (menu) =>
  html`<section id="importing" class="panel choices">
    <progress id="import-progress" aria-labelledby="import-status" .value=${menu.progress}></progress>
    <p id="import-status" role="status">${menu.status}</p>
    ${button(menu.cancel)}
  </section>`;

/** @param {ModelsMenu} menu */
export const models = (menu) =>
  html`<section id="preview" class="panel" aria-labelledby="model-name">
    ${menu.models ? radioGroup(menu.models, "segments scrolls") : nothing}
    <h2 id="model-name">${menu.name}</h2>
    <p id="model-about" role="status" .textContent=${menu.about.join("\n")}></p>
    <div id="model-roles" role="group" aria-label=${menu.worn_by}>${menu.worn_by} ${menu.roles.map(checkbox)}</div>
    <div class="choices">${buttons(menu.buttons)}</div>
  </section>`;
