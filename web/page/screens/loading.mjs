// The progress bar under the first menu.

import { html } from "lit-html";
import { hasWaitingPress, show } from "../application.mjs";
import { text } from "../text.mjs";

let progress = { fraction: 0, status: text.loading };

/**
 * @param {number} fraction
 * @param {string} status
 */
export function showProgress(fraction, status) {
  progress = { fraction, status };
  show();
}

export const loading = () => html`
  <div id="loading">
    <progress id="progress" aria-labelledby="status" .value=${progress.fraction}></progress>
    <p id="status" role="status">${progress.status}</p>
  </div>
  <p id="hint" role="status" .textContent=${hasWaitingPress() ? text.will_start : ""}></p>
`;
