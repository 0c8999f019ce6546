// The editor's one HTML control, the level's name, which goes in a gap that its panel leaves.

import { html } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { textInput } from "./widgets.mjs";

/** @import { EditorMenu } from "../generated/types" */

/** @param {EditorMenu} menu */
export function editor({ name, area: { left, top, width, height } }) {
  const style = { left: `${left}px`, top: `${top}px`, width: `${width}px`, "--height": `${height}px` };
  /** @param {{ target: HTMLInputElement }} event */
  const selectAll = ({ target }) => target.select();
  return html`<label id="editor-name" style=${styleMap(style)} @focusin=${selectAll}
    >${name.label} ${textInput(name)}</label
  >`;
}
