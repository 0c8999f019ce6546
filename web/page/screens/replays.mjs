// The list of replays.

import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { about, buttons, date, footer, textField } from "./widgets.mjs";

/** @import { ReplayRow, ReplaysMenu } from "../generated/types" */

/** @param {ReplayRow} replay */
const row = (replay) =>
  html`<div data-row class=${replay.is_deleted ? "deleted" : ""}>
    <span><bdi>${replay.title}</bdi><small>${date(replay.time)}</small></span>
    <span>${buttons(replay.buttons)}</span>
  </div>`;

/** @param {ReplaysMenu} menu */
export const replays = (menu) => html`
  <h2>${menu.title}</h2>
  <div id="replay-list" class="rows choices quiet scrolls">${repeat(menu.rows, ({ key }) => key, row)}</div>
  ${about(menu.about)}
  <div class="rows choices quiet">${textField(menu.link)}</div>
  ${footer(menu.buttons)}
`;
