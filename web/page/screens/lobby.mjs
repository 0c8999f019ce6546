// A room's lobby.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { qrCode } from "./qr-code.mjs";
import { setupRows } from "./setup.mjs";
import { about, button, buttons, checkbox, sharedLink, textField } from "./widgets.mjs";

/** @import { LobbyMenu, Member, Side } from "../generated/types" */

/** @param {Member} member */
const memberRow = (member) =>
  html`<p id="member-${member.number}" class="${member.is_own ? "own" : ""} ${member.is_ready ? "ready" : ""}">
    <bdi>${member.name}</bdi><small>${member.about}</small>${buttons(member.buttons)}
  </p>`;

/** @param {Side} side */
const column = ({ id, join, members, bots }) =>
  html`<div class=${id}>
    ${button(join)} ${repeat(members, ({ number }) => number, memberRow)}
    ${bots ? html`<small>${bots}</small>` : nothing}
  </div>`;

/** @param {LobbyMenu} menu */
export const lobby = (menu) => html`
  <div id="invitation">
    <div class="rows choices quiet">
      <h2 id="room-title">${menu.title}</h2>
      ${sharedLink(menu.invite)} ${textField(menu.name)}
    </div>
    ${qrCode(menu.invite.url, menu.qr_label)}
  </div>
  ${about(menu.invite.warning, "invite-warning")}
  <p id="room-problem" role="alert" .textContent=${menu.problem}></p>
  <div id="teams" class="choices quiet">${menu.sides.map(column)}</div>
  <div id="room-form" class="rows">${setupRows(menu.form)}</div>
  <div id="room-extras" class="choices quiet">
    ${menu.checkboxes.map(checkbox)} ${buttons(menu.extras)} <span id="room-level">${menu.level}</span>
  </div>
  ${about(menu.note, "peer-note")}
  <div class="choices last">
    <p id="room-status" class="about" role="status">${menu.status}</p>
    ${buttons(menu.buttons)}
  </div>
`;
