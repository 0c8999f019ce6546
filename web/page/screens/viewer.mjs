// The replay viewer's controls.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { styleMap } from "lit-html/directives/style-map.js";
import "../input/replay-camera.mjs";
import { about, buttons, range, sharedLink } from "./widgets.mjs";

/** @import { Clip, ReplayMark, ViewerMenu } from "../generated/types" */

/** @param {Clip} clip */
const clipTemplate = (clip) =>
  html`<div id="clip" class="rows choices quiet">
    ${sharedLink(clip.link)} ${about(clip.problem || clip.link.warning, "clip-warning")}
    <p>${buttons(clip.buttons)}</p>
  </div>`;

/**
 * @param {ReplayMark} mark
 * @param {number} length in frames
 */
const markTemplate = ({ frame, is_catch: isCatch, text, color }, length) =>
  html`<i
    class=${isCatch ? "catch" : ""}
    title=${text}
    style=${styleMap({ left: `${(100 * frame) / length}%`, color })}
  ></i>`;

/** @param {ViewerMenu} menu */
export function viewer({ label, clip, marks, playhead, transport, options }) {
  const drawMarks = () => marks.map((mark) => markTemplate(mark, playhead.high + 1));
  return html`<section id="viewer" aria-label=${label}>
    ${clip ? clipTemplate(clip) : nothing}
    <div id="track">
      <div id="marks">${guard([marks.length, playhead.high, marks[0]?.frame], drawMarks)}</div>
      ${range(playhead)}
    </div>
    <div class="choices quiet">
      ${buttons(transport)}<span id="viewer-time">${playhead.shown}</span>${buttons(options)}
    </div>
  </section>`;
}
