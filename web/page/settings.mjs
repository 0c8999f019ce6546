// The settings, in localStorage. game/content/settings.py has their defaults, and the last word on what is valid.

import defaults from "./defaults.mjs";
import { notify, storageTrouble } from "./dom.mjs";

const KEY = "dodgeball.settings";
const listeners = [];
let stored = null; // as text

export { defaults };
export let settings = defaults;

/** `listener(settings)` runs now, and after each change. */
export function follow(listener) {
  listeners.push(listener);
  listener(settings);
}

export function change(values) {
  adopt({ ...settings, ...values });
  stored = JSON.stringify(settings);
  try {
    localStorage.setItem(KEY, stored);
  } catch (error) {
    notify(`${storageTrouble(error)}, so settings last only until the page is closed`);
  }
}

export function shareWith(game) {
  const problem = stored !== null && game.attempt("use_settings", stored);
  if (problem) fallBack(problem);
  follow(() => game.attempt("use_settings", JSON.stringify(settings)));
}

function adopt(values) {
  settings = values;
  for (const listener of listeners) listener(settings);
}

function fallBack(cause) {
  stored = null;
  adopt(defaults);
  notify(`The settings are the defaults, because the stored ones cannot be read: ${cause}`);
}

/** With a default for whatever is missing, or of the wrong kind for the menus to show. */
function filledIn(values, usual) {
  if (usual.constructor !== Object) return values?.constructor === usual.constructor ? values : usual;
  return Object.fromEntries(Object.entries(usual).map(([key, value]) => [key, filledIn(values?.[key], value)]));
}

defaults.reduced_motion = matchMedia("(prefers-reduced-motion: reduce)").matches;
try {
  stored = localStorage.getItem(KEY);
  settings = filledIn(JSON.parse(stored), defaults);
} catch (error) {
  fallBack(error instanceof SyntaxError ? "they are damaged" : "the browser's storage is blocked");
}
