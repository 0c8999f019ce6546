// The screen at the end of a match.

import { element, make } from "./dom.mjs";
import { release } from "./play.mjs";
import { show } from "./screens.mjs";

const TEAMS = ["blue", "orange"];

export function showResults({ headline, score, columns, lines }) {
  const row = (cell, className, values) => make("tr", { className }, ...values.map((value) => make(cell, {}, value)));
  element("headline").textContent = headline;
  element("final-score").replaceChildren(...score.map((points, team) => make("span", { className: TEAMS[team] }, points)));
  element("statistics").replaceChildren(
    row("th", "", ["", ...columns]),
    ...lines.map(({ name, team, own, figures }) => row("td", `${TEAMS[team]} ${own ? "own" : ""}`, [name, ...figures])),
  );
  release("menu");
  show("results");
}
