// The screen at the end of a match.

import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { starIcon } from "./icons.mjs";
import { about, button, buttons, sharedLink } from "./widgets.mjs";

/** @import { ExperienceBar, RematchVote, ResultRow, ResultsMenu, Speech, Star } from "../generated/types" */

const TEAMS = ["blue", "orange"];

/** @param {Star} star */
const starTemplate = ({ goal, is_met: isMet }) =>
  html`<span class=${isMet ? "met" : ""}><b>${starIcon(isMet)}</b>${goal}</span>`;

/** @param {ResultRow} row */
const rowTemplate = ({ name, color, own, stats }) =>
  html`<tr class=${own ? "own" : ""} style=${styleMap({ color })}>
    ${[name, ...stats].map((cell) => html`<td>${cell}</td>`)}
  </tr>`;

/** @param {RematchVote} vote */
const voteTemplate = ({ label, arenas, leading, status }) => html`
  <div id="votes" class="choices quiet" role="group" aria-label=${label} ?hidden=${!arenas.length}>
    ${label} ${arenas.map((each) => button(each, each.id === leading ? "leading" : ""))}
  </div>
  <p id="next-match" role="timer" .textContent=${status}></p>
`;

/** @param {Speech} speech */
const speechTemplate = ({ picture, text }) => html`<p id="speech"><img src=${picture} alt="" /><q>${text}</q></p>`;

/** @param {ExperienceBar} bar */
const experienceTemplate = ({ earned, progress, prizes }) =>
  html`<div id="experience">
    <label>${earned} <progress value=${progress}></progress></label>
    ${prizes.map(
      (prize) => html`<span class=${prize.is_won ? "won" : ""}><img src=${prize.picture} alt="" />${prize.text}</span>`,
    )}
  </div>`;

/** @param {ResultsMenu} menu */
export const results = (menu) => html`
  <h2 id="headline">${menu.headline}</h2>
  <p id="final-score">${menu.score.map((points, team) => html`<span class=${TEAMS[team]}>${points}</span>`)}</p>
  ${menu.speech ? speechTemplate(menu.speech) : nothing}
  <p id="stars">${menu.stars.map(starTemplate)}</p>
  ${about(menu.vote?.tally ?? "", "tally")}
  <table id="statistics">
    <tr>
      ${["", ...menu.columns].map((title) => html`<th>${title}</th>`)}
    </tr>
    ${menu.rows.map(rowTemplate)}
  </table>
  <p id="awards" class="about">${menu.awards.map((award) => html`<span>${award}</span>`)}</p>
  <p id="rewards" .textContent=${menu.rewards.join("\n")}></p>
  ${menu.experience ? experienceTemplate(menu.experience) : nothing}
  ${menu.dare ? html`<div id="dare-row" class="rows choices quiet">${sharedLink(menu.dare)}</div>` : nothing}
  <div class="choices last">${menu.vote ? voteTemplate(menu.vote) : nothing} ${buttons(menu.buttons)}</div>
`;
