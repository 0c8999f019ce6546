// The editor's panels: a toolbar, a palette of tools and pieces, the inspector, and whether the level is ready.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import "../input/editor-touch.mjs";
import { button, buttons, radioGroup, select, swatches, textInput } from "./widgets.mjs";

/** @import { EditorMenu, InspectorRow, Spinner } from "../generated/types" */

const MAX_LISTED = 2; // options of a choice. More go in a list that drops down.

/** @param {{ target: EventTarget }} event */
const selectAll = ({ target }) => target instanceof HTMLInputElement && target.type === "text" && target.select();

/** @param {Spinner} spinner */
const spinnerRow = ({ field, less, more }) =>
  html`<div class="spinner">
    <label for=${field.id}>${field.label}</label>${button(less)}${keyed(field.id, textInput(field, "decimal"))}
    ${button(more)}
  </div>`;

/** @param {InspectorRow} row */
function inspectorRow({ text, buttons: list, spinner, choice, colors }) {
  if (spinner) return spinnerRow(spinner);
  if (colors) return swatches(colors);
  if (choice) return choice.options.length > MAX_LISTED ? select(choice) : radioGroup(choice, "segments");
  return text ? html`<p>${text}</p>` : html`<div class="buttons">${buttons(list)}</div>`;
}

/** A phone has no room for the inspector, so there it opens only when it is asked for, or holds a list. */
const isRoomy = () => innerWidth >= 700 && innerHeight >= 440;

/** @param {EditorMenu} menu */
export const editor = (menu) =>
  html`<div id="editor">
    <nav id="toolbar" class="scrolls">${buttons(menu.toolbar)}</nav>
    <nav id="palette" class="scrolls">${buttons(menu.palette)}</nav>
    <details id="inspector" class="scrolls" .open=${isRoomy() || menu.is_list} @focusin=${selectAll}>
      <summary>${menu.title}</summary>
      <div class="rows">
        ${menu.name ? html`<label>${menu.name.label} ${textInput(menu.name)}</label>` : nothing}
        ${menu.rows.map(inspectorRow)}
      </div>
    </details>
    <div id="editor-status">
      <p id="verdict" role="status" class=${menu.is_ready ? "ready" : nothing} ?hidden=${!menu.verdict}>
        ${menu.verdict} ${menu.show_flaw ? button(menu.show_flaw) : nothing}
      </p>
      ${menu.hints.map((hint) => html`<p class="hint">${hint}</p>`)}
    </div>
  </div>`;
