// What is about to be played: the daily challenge, or Waves.

import { html, nothing } from "lit-html";
import { about, footer } from "./widgets.mjs";

/** @import { ChallengeMenu } from "../generated/types" */

/** @param {ChallengeMenu} menu */
export const challenge = (menu) => html`
  <h2>${menu.title}</h2>
  <img id="challenge-picture" src=${menu.picture || nothing} alt="" />
  <p id="challenge-goal">${menu.goal}</p>
  ${menu.lines.map((line) => about(line))} ${footer(menu.buttons)}
`;
