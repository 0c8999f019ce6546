// The page's one connection to the game: actions go in, and screens come out. game/app/app.py is the other end.

import { showError } from "./failure.mjs";

/** @import { Action, Screen } from "./generated/types" */

/** @type {Screen | undefined} */
let current;
/** @type {((screen: Screen) => void)[]} */
const listeners = [];
/** @type {Action[]} Those that wait for Python to load, or for it to return from a call. */
const queue = [];
/** @type {((action: string) => string | undefined) | undefined} */
let dispatch;
let isBusy = false;

export const screen = () => current;
export const mode = () => current?.mode ?? "loading";
export const hasWaitingPress = () => !dispatch && queue.some(({ type }) => type === "Press");

/** @param {(screen: Screen) => void} listener is called with each new screen. */
export const onScreen = (listener) => void listeners.push(listener);

/** @param {Screen | undefined} next by default the same, for when the page has strayed from it */
export function show(next = current) {
  current = next;
  if (next) for (const listener of listeners) listener(next);
}

/** @param {Action} action Of the presses that are made while the game loads, only the last counts. */
export function send(action) {
  if (!dispatch && action.type === "Press") queue.splice(0, Infinity, ...queue.filter(({ type }) => type !== "Press"));
  queue.push(action);
  if (!dispatch) show();
  else if (!isBusy) callGame(() => undefined);
}

/**
 * Calls into Python. An action that the call sets off is sent after it has returned.
 * @param {() => string | undefined} call returns the screen in JSON, if that has changed.
 */
export function callGame(call) {
  isBusy = true;
  try {
    showIfChanged(call());
    while (dispatch && queue.length) showIfChanged(dispatch(JSON.stringify(queue.shift())));
  } catch (error) {
    dispatch = () => undefined;
    showError(error);
  } finally {
    isBusy = false;
  }
}

/** @param {string | undefined} json */
const showIfChanged = (json) => json && show(JSON.parse(json));

/** @param {(action: string) => string | undefined} gameDispatch */
export function connect(gameDispatch) {
  dispatch = gameDispatch;
}
