// My arenas.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import { about, buttons, date, footer, textField, textInput } from "./widgets.mjs";

/** @import { Card, GalleryMenu } from "../generated/types" */

/** @param {Element | undefined} holder */
const selectText = (holder) => holder && queueMicrotask(() => holder.querySelector("input")?.select());

/** @param {Card} card */
const cardTemplate = ({ title, rename, picture, time, label, is_deleted: isDeleted, buttons: tools }) =>
  html`<div data-row class=${isDeleted ? "deleted" : ""}>
    ${picture ? html`<img alt="" src=${picture} />` : html`<i></i>`}
    ${rename ? html`<p ${ref(selectText)}>${textInput(rename)}</p>` : html`<bdi title=${title}>${title}</bdi>`}
    <small>${label ? html`<b>${label}</b> · ` : nothing}${date(time)}</small>
    <span>${buttons(tools)}</span>
  </div>`;

/** @param {GalleryMenu} menu */
export const gallery = (menu) => html`
  <h2>${menu.title}</h2>
  <div id="drafts" class="choices quiet">${repeat(menu.cards, ({ key }) => key, cardTemplate)}</div>
  ${menu.about.map((line) => about(line))}
  <div class="rows choices quiet">${textField(menu.link)}</div>
  ${footer(menu.buttons)}
`;
