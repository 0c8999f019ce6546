// The markup of the widgets in game/app/widgets.py. lit-html puts every string in as text, never as HTML.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import { send, show } from "../application.mjs";
import { takeGesture } from "../input/gestures.mjs";
import { iconOf, starIcon } from "./icons.mjs";

/** @import { Button, Checkbox, Choice, KeyHelp, SharedLink, Slider, TextField } from "../generated/types" */
/** @typedef {Event & { target: HTMLInputElement }} InputEvent */

/** @param {string} id */
const press = (id) => send({ type: "Press", id, gesture: takeGesture() });

/**
 * @param {string} id
 * @param {string | boolean | number} value
 */
function change(id, value) {
  const gesture = takeGesture();
  send({ type: "Change", id, value, gesture });
  if (gesture.is_again) show(); // The game may have passed over the change, which the browser has already drawn.
}

/**
 * A label that is only a sign gives way to the button's icon.
 * @param {Button} button
 */
export function button(button, className = "") {
  const { id, label, primary, enabled, pressed, tip, picture, caption } = button;
  const [icon, isSign] = [iconOf(button), /^\P{L}$/u.test(label)];
  return html`<button
    id=${id}
    type="button"
    class=${primary ? "first" : className || nothing}
    title=${tip || nothing}
    aria-label=${(isSign && tip) || nothing}
    aria-pressed=${pressed ?? nothing}
    ?disabled=${!enabled}
    @click=${() => press(id)}
  >
    ${picture ? html`<img src=${picture} alt="" />` : icon}
    ${isSign && icon !== nothing ? nothing : html`<span>${label}</span>`}
    ${caption ? html`<small>${caption}</small>` : nothing}
  </button>`;
}

/** @param {Button[]} list */
export const buttons = (list) =>
  repeat(
    list,
    ({ id }) => id,
    (each) => button(each),
  );

/** @param {Button[]} list A screen's last row. */
export const footer = (list) => html`<div class="choices last">${buttons(list)}</div>`;

/** @param {string} text */
export const about = (text, id = "") => (text ? html`<p id=${id || nothing} class="about">${text}</p>` : nothing);

/**
 * What the player is typing is never replaced.
 * @param {TextField} field
 * @param {string} [keyboard] the kind that a phone shows
 */
export function textInput({ id, label, value, max_length: maxLength, placeholder, live: isLive, submit }, keyboard) {
  /** @param {InputEvent} event */
  const sendText = ({ target }) =>
    send({ type: "Change", id, value: target.value, gesture: { time: 0, is_again: false } });
  /** @param {KeyboardEvent & InputEvent} event */
  function onKey({ key, target, isComposing }) {
    if (key !== "Enter" || isComposing) return;
    if (submit) press(submit.id);
    else target.blur();
  }
  /** @param {Element | undefined} input */
  function setValue(input) {
    if (input instanceof HTMLInputElement && input !== document.activeElement) input.value = value;
  }
  return html`<input
    id=${id}
    type="text"
    autocomplete="off"
    inputmode=${keyboard ?? nothing}
    aria-label=${label}
    maxlength=${maxLength}
    placeholder=${placeholder || nothing}
    ${ref(setValue)}
    @input=${isLive ? sendText : nothing}
    @blur=${isLive ? nothing : sendText}
    @keydown=${onKey}
  />`;
}

/** @param {TextField} field */
export const textField = (field) =>
  html`<label>${field.label} ${textInput(field)}${field.submit ? button(field.submit) : nothing}</label>`;

/** @param {Checkbox} checkbox */
export const checkbox = ({ id, label, checked, enabled }) =>
  html`<label>
    ${label}
    <input
      id=${id}
      name=${id}
      type="checkbox"
      .checked=${live(checked)}
      ?disabled=${!enabled}
      @change=${(/** @type {InputEvent} */ { target }) => change(id, target.checked)}
    />
  </label>`;

/** @param {Slider} slider */
export const range = ({ id, label, value, low, high, step, shown }) =>
  html`<input
    id=${id}
    name=${id}
    type="range"
    aria-label=${label}
    aria-valuetext=${shown}
    min=${low}
    max=${high}
    step=${step}
    .value=${live(`${value}`)}
    @input=${(/** @type {InputEvent} */ { target }) => change(id, target.valueAsNumber)}
  />`;

/** @param {Slider} slider */
export const slider = (slider) => html`<label>${slider.label} ${range(slider)}<output>${slider.shown}</output></label>`;

/** @param {string} text Its ★ and ☆ become icons. */
export const withStars = (text) =>
  text.split(/([★☆])/).map((part) => (/[★☆]/.test(part) ? starIcon(part === "★") : part));

/** @param {Choice} choice */
const radios = ({ id, options, chosen, enabled }) =>
  options.map(
    (option) =>
      html`<label>
        <input
          type="radio"
          name=${id}
          value=${option.value}
          aria-label=${option.label}
          .checked=${live(option.value === chosen)}
          ?disabled=${!enabled || !option.enabled}
          @change=${() => change(id, option.value)}
        />
        <span>
          ${option.picture ? html`<img src=${option.picture} alt="" />` : nothing}${option.label}
          ${option.caption ? html`<b role="img" aria-label=${option.caption}>${withStars(option.caption)}</b>` : nothing}
        </span>
      </label>`,
  );

/**
 * @param {Choice} choice
 * @param {string} className "segments" for a row of words, "tiles" for portraits, and "scenes" for wide pictures
 */
export const radioGroup = (choice, className) =>
  html`<div id="${choice.id}-choice" class=${className} role="radiogroup" aria-label=${choice.label}>
    ${radios(choice)}
  </div>`;

/** @param {Choice} choice */
export const select = ({ id, label, options, chosen }) =>
  html`<label>
    ${label}
    <select name=${id} @change=${(/** @type {InputEvent} */ { target }) => change(id, target.value)}>
      ${options.map(({ value, label }) => html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`)}
    </select>
  </label>`;

/** @param {Choice} choice Its values are colours. */
export const swatches = ({ id, label, options, chosen }) =>
  html`<div class="swatches" role="radiogroup" aria-label=${label}>
    ${options.map(
      (option) =>
        html`<input
          type="radio"
          name=${id}
          aria-label=${option.label}
          ${ref((input) => input instanceof HTMLElement && input.style.setProperty("--color", option.value))}
          .checked=${live(option.value === chosen)}
          @change=${() => change(id, option.value)}
        />`,
    )}
  </div>`;

/** @param {SharedLink} link */
export const sharedLink = ({ id, label, url, copy, share }) =>
  html`<label>
    <span>${label}</span> <input id=${id} type="text" readonly aria-label=${label} .value=${url} />
    ${button(copy)}${share ? button(share) : nothing}
  </label>`;

/** @param {KeyHelp} help */
export const keyCaps = ({ keys }) => keys.map((key) => html`<kbd>${key}</kbd>`);

/** A player's own region decides between ways of writing one language. */
const datesLanguage = () =>
  navigator.languages.find((tag) => tag.startsWith(document.documentElement.lang)) ?? document.documentElement.lang;

/** @param {number} time milliseconds since 1970 */
export const date = (time) =>
  html`<time>${new Date(time).toLocaleString(datesLanguage(), { dateStyle: "medium", timeStyle: "short" })}</time>`;
