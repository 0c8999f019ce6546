// The settings and key binding screens, and the list of controls on the home screen.

import { create, createButton, element, onClicks, onEvents, setText } from "../dom.mjs";
import { keyName as nameOf, watchKeyNames } from "../input/key-names.mjs";
import { defaults, settings, updateSettings, watchSettings } from "../storage/settings.mjs";

const INSTRUCTIONS = "Choose a box, then press a key, or a mouse button on the box. Delete clears it.";
const RESERVED = /^(F\d+|Tab|Enter|(Control|Meta|Alt|OS).*|)$/; // by the browser and the system
const FORMATS = {
  sensitivity: (value) => `${value.toFixed(2)}×`,
  field_of_view: (value) => `${value}°`,
  volume: (value) => `${Math.round(100 * value)}%`,
  music_volume: (value) => (value ? `${Math.round(100 * value)}%` : "Off"),
  render_scale: (value) => (value ? `${value}×` : "Auto"),
};

const form = element("settings-form");
const titleOf = (action) => action.replace("_", " ").replace(/^./, (first) => first.toUpperCase());
const keyBox = (action, slot) => createButton("", () => captureKey(action, slot), { id: `key-${action}-${slot}` });
const boxes = Object.keys(defaults.keys).map((action) => [action, [keyBox(action, 0), keyBox(action, 1)]]);

function captureKey(action, slot) {
  const done = new AbortController();
  const box = element(`key-${action}-${slot}`);
  const onInput = (event) => {
    if (event.type === "mousedown" && event.button === 0) {
      if (event.target !== box) return done.abort(), draw(); // a click elsewhere cancels
      if (event.detail > 1) return swallowClick(); // the rest of the double-click that began the capture
    }
    event.preventDefault();
    if (event.repeat) return;
    event.stopImmediatePropagation();
    const key = event.type === "keydown" ? event.code : `Mouse${event.button}`;
    if (RESERVED.test(key)) return setText("binding-status", "The browser needs that key. Try another.");
    done.abort();
    if (event.type === "mousedown") swallowClick();
    bind(action, slot, key);
  };
  onEvents(["keydown", "mousedown"], onInput, { capture: true, signal: done.signal });
  element("keys").addEventListener("focusout", () => (done.abort(), draw()), { signal: done.signal });
  box.textContent = "Press…";
}

function swallowClick() {
  const done = new AbortController();
  const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  onEvents(["click", "auxclick", "contextmenu"], swallow, { capture: true, signal: done.signal });
  addEventListener("mouseup", (event) => {
    event.preventDefault(); // The side buttons would otherwise navigate back or forward.
    setTimeout(() => done.abort(), 50);
  }, { once: true });
}

function bind(action, slot, key) {
  if (key === "Escape") return draw();
  const owner = Object.keys(settings.keys).find((other) => other !== action && settings.keys[other].includes(key));
  const keys = {};
  for (const [each, bound] of Object.entries(settings.keys)) {
    const slots = bound.map((old) => (old === key ? null : old));
    if (each === action) slots[slot] = ["Delete", "Backspace"].includes(key) ? null : key;
    keys[each] = slots.filter(Boolean);
  }
  let status = owner ? `${nameOf(key)} was taken from ${titleOf(owner)}.` : INSTRUCTIONS;
  if (owner && !keys[owner].length) { // Swap the keys, so that no action is left unbound by accident.
    const replaced = settings.keys[action][slot];
    keys[owner] = replaced && [replaced];
    if (replaced) status = `${titleOf(owner)} is now ${nameOf(replaced)}.`;
    else status = `${nameOf(key)} is the only key for ${titleOf(owner)}. Give that another first.`;
  }
  if (!owner || keys[owner]) updateSettings({ keys });
  else draw();
  setText("binding-status", status);
}

function draw() {
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = settings[input.name];
    else input.nextElementSibling.value = FORMATS[input.name]((input.value = settings[input.name]));
  }
  for (const [action, pair] of boxes) {
    pair.forEach((box, slot) => (box.textContent = nameOf(settings.keys[action][slot] ?? "–")));
  }
  setText("binding-status", INSTRUCTIONS);
  for (const term of document.querySelectorAll("[data-keys]")) {
    const actions = term.dataset.keys.split(" ");
    const keys = actions.flatMap((action) => settings.keys[action].slice(0, action === "catch" ? 2 : 1));
    term.replaceChildren(...keys.map((key) => create("kbd", {}, nameOf(key).replace(/^(Left|Right) Shift/, "Shift"))));
  }
}

for (const [action, pair] of boxes) {
  element("bindings").append(create("div", {}, create("span", {}, titleOf(action)), ...pair));
}
form.addEventListener("input", ({ target }) => {
  updateSettings({ [target.name]: target.type === "checkbox" ? target.checked : Number(target.value) });
});
onClicks({ "settings-reset": () => updateSettings({ ...defaults, name: settings.name, character: settings.character, match: settings.match }) });
watchSettings(draw);
watchKeyNames(draw);
