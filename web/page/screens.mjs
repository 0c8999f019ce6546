// Which state the page is in (loading, menu, invited, playing, paused, editing, failed), and which screen its menu shows.

import { element, isShown } from "./dom.mjs";

const { dataset } = document.body;
const trail = []; // the screens that Back returns to, each with the button that left it

export const state = () => dataset.state;

export function enter(next) {
  if (state() !== "failed") dataset.state = next;
}

export function show(screen) {
  trail.length = 0;
  turnTo(screen);
}

export function open(screen) {
  trail.push([dataset.screen, document.activeElement]);
  turnTo(screen);
}

export function back() {
  if (trail.length) turnTo(...trail.pop());
}

function turnTo(screen, focus) {
  dataset.screen = screen;
  for (const section of element("menu").querySelectorAll("section")) section.hidden = section.id !== screen;
  (focus ?? [...element(screen).querySelectorAll(".first")].find(isShown))?.focus({ preventScroll: true });
}

export function showProgress(fraction, words) {
  element("progress").value = fraction;
  element("status").textContent = words;
}

element("menu").addEventListener("click", ({ target }) => {
  if (target.dataset.opens) open(target.dataset.opens);
  else if ("back" in target.dataset) back();
});
addEventListener("submit", (event) => event.preventDefault());
show("home");
