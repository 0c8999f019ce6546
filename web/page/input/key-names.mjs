// Names each key as the player's keyboard does. Bindings are places on the keyboard, so `KeyW` is Z on a French one.
// Chromium gives the layout. Elsewhere it is learnt from the keys that are pressed.

// The keys whose characters depend on the layout. The top row is left out, as it shows its digits on every keyboard.
const VARIES = /^(Key.|Bracket.+|Intl.+|Back(quote|slash)|Comma|Equal|Minus|Period|Quote|Semicolon|Slash)$/;
// A keyboard for another script also shows the American letters, and its players know the keys by those.
const LATIN = /^[!-~\p{Script=Latin}]$/u;
// Where the common layouts move letters to. Each entry tells its layout from the others, so one press gives the rest.
/** @type {Record<string, string>[]} */
const LAYOUTS = [
  { KeyQ: "A", KeyW: "Z", KeyA: "Q", KeyZ: "W", Semicolon: "M", KeyM: "," }, // AZERTY
  { KeyY: "Z", KeyZ: "Y" }, // QWERTZ
];

/** @type {Record<string, string>} */
let labels = {};

/** The character on each key, by its code, as far as that is known and is not the letter in the code. */
export const keyLabels = () => labels;

/**
 * The letter of a shortcut such as Ctrl+Z: the one that the key types, or in another script the one at its place.
 * @param {KeyboardEvent} event
 */
export const shortcutLetter = ({ key, code }) => (LATIN.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();

/** @param {string} character */
const labelOf = (character) => (character === "ß" ? character : character.toUpperCase()); // Its capital is two letters.

/** @param {[code: string, label: string][]} pairs */
function setLabels(pairs) {
  labels = Object.fromEntries(pairs.filter(([code, label]) => code !== `Key${label}`));
}

async function readLayout() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } }} */ (navigator);
  const layout = await keyboard?.getLayoutMap?.().catch(() => {}); // It is refused in another site's frame.
  if (!layout?.size) return;
  const known = [...layout].filter(([code, character]) => VARIES.test(code) && LATIN.test(character));
  setLabels(known.map(([code, character]) => [code, labelOf(character)]));
}

/** @param {KeyboardEvent} event */
function learn({ code, key, shiftKey, ctrlKey, altKey, metaKey }) {
  if (!VARIES.test(code) || !LATIN.test(key) || ctrlKey || altKey || metaKey) return;
  if (shiftKey && key === key.toLowerCase()) return; // It is the key's second symbol.
  const label = labelOf(key);
  if ((labels[code] ?? code.replace(/^Key/, "")) === label) return;
  const hasSwitched = code in labels; // to another layout, so what was known no longer holds
  const layout = LAYOUTS.find((each) => each[code] === label);
  setLabels(Object.entries({ ...(hasSwitched ? {} : labels), ...layout, [code]: label }));
}

addEventListener("keydown", (event) => event.getModifierState?.("AltGraph") || learn(event), true);
addEventListener("focus", readLayout);
readLayout();
