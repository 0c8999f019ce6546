// Draws each Screen. A menu has a template in the file of its name, and lit-html changes only what differs.

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { onScreen } from "../application.mjs";
import { loaded } from "../platform/lab.mjs";
import { challenge } from "./challenge.mjs";
import { connecting } from "./connecting.mjs";
import { editor } from "./editor.mjs";
import { keepingFocus } from "./focus.mjs";
import { gallery } from "./gallery.mjs";
import { home } from "./home.mjs";
import { keys } from "./keys.mjs";
import { ladder } from "./ladder.mjs";
import { loading } from "./loading.mjs";
import { lobby } from "./lobby.mjs";
import { look } from "./look.mjs";
import { importing, models } from "./models.mjs";
import { more } from "./more.mjs";
import { online } from "./online.mjs";
import { pause } from "./pause.mjs";
import { playing } from "./playing.mjs";
import { privacy } from "./privacy.mjs";
import { records } from "./records.mjs";
import { replays } from "./replays.mjs";
import { results } from "./results.mjs";
import { markScrolling } from "./scroll-cues.mjs";
import { settings } from "./settings.mjs";
import { setup } from "./setup.mjs";
import { sharing } from "./sharing.mjs";
import { viewer } from "./viewer.mjs";
import { buttons } from "./widgets.mjs";

/** @import { Menu, Message, Screen } from "../generated/types" */

/** @type {{ [Type in Menu["type"]]: (menu: Extract<Menu, { type: Type }>) => unknown }} */
// prettier-ignore
const TEMPLATES = {
  challenge, connecting, editor, gallery, home, importing, keys, ladder, lobby, look, models, more, online, pause,
  playing, privacy, records, replays, results, settings, setup, sharing, viewer,
  lab: (menu) => loaded.lab?.template(menu),
};
/** @type {Menu["type"][]} These place themselves over the picture. The others go in the panel. */
const OVERLAYS = ["editor", "importing", "lab", "models", "playing", "viewer"];
const announcement = /** @type {HTMLElement} */ (document.getElementById("announcement"));
const root = /** @type {HTMLElement} */ (document.getElementById("screen"));

/**
 * @param {Menu} menu
 * @param {Screen} screen
 */
function menuTemplate(menu, { mode, remark, hint }) {
  const content = TEMPLATES[menu.type](/** @type {never} */ (menu));
  if (OVERLAYS.includes(menu.type)) return content;
  return html`<main id="menu" class="panel scrolls">
    <p id="room-remark" role="status" .textContent=${remark}></p>
    <section id=${menu.type}>${content}</section>
    ${mode === "loading" ? loading() : html`<p id="hint" role="status" .textContent=${hint}></p>`}
  </main>`;
}

/**
 * @param {string} id
 * @param {Message | null} message
 */
const messageTemplate = (id, message) =>
  message
    ? html`<aside id=${id} class="choices" role="alert">
        <span id="${id}-text">${message.text}</span> ${buttons(message.buttons)}
      </aside>`
    : nothing;

onScreen((screen) => {
  const { menu, mode, notice, unsaved } = screen;
  if (document.body.dataset.state === "failed") return;
  Object.assign(document.body.dataset, { state: mode, screen: menu?.type ?? "" }); // for the styles
  document.documentElement.lang = screen.language;
  if (announcement.textContent !== screen.announcement) announcement.textContent = screen.announcement;
  const template = html`${menu ? keyed(menu.type, menuTemplate(menu, screen)) : nothing}
    <div id="messages">${messageTemplate("unsaved", unsaved)} ${messageTemplate("notice", notice)}</div>`;
  keepingFocus(screen, () => render(template, root));
  markScrolling();
});
