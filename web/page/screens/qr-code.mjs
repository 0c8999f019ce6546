// Shows a link as a QR code, for a phone's camera.

import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { renderSVG } from "uqr";

/**
 * @param {string} url
 * @param {string} label
 */
export const qrCode = (url, label) =>
  html`<img
    id="invite-qr"
    alt=${label}
    title=${label}
    src=${guard([url], () => `data:image/svg+xml,${encodeURIComponent(renderSVG(url, { border: 3 }))}`)}
    @click=${(/** @type {{ target: Element }} */ { target }) => target.classList.toggle("large")}
  />`;
