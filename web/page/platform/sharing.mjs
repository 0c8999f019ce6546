// Gets a link out of the page.

import { send } from "../application.mjs";
import { text } from "../text.mjs";

/**
 * Copies from the field that shows the link. The Clipboard API is missing over plain http and in a frame.
 * @param {string} url
 */
export function copyText(url) {
  [...document.querySelectorAll("input")].find(({ value }) => value === url)?.select();
  return document.execCommand("copy");
}

/**
 * The share sheet opens over the page, so a phone that hosts a room need not leave it to send the invite.
 * @param {string} invitation
 * @param {string} url
 */
export function share(invitation, url) {
  navigator.share({ text: invitation, url }).catch(({ name }) => {
    if (name === "NotAllowedError") send({ type: "Warn", text: text.cannot_share });
  });
}
