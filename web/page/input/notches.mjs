// How far a phone's notch and rounded corners reach into the page. Only a style can be given those lengths.

const probe = document.body.appendChild(Object.assign(document.createElement("div"), { id: "notches" }));
/** @type {[number, number, number, number]} */
let lengths = [0, 0, 0, 0];

/** In CSS pixels, from the left, top, right and bottom. */
export const notches = () => lengths;

new ResizeObserver(() => {
  const { left, top, right, bottom } = probe.getBoundingClientRect();
  lengths = [left, top, Math.max(innerWidth - right, 0), Math.max(innerHeight - bottom, 0)];
}).observe(probe);
