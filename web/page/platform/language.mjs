// Fetches a language. The page needs one for its first menu, before Python is there to choose it.

import { download, RELEASE } from "../boot/download.mjs";
import firstScreens from "../first-screens.mjs";
import languages from "../languages.mjs";
import { text } from "../text.mjs";

const ENGLISH = { text: { ...text }, screens: firstScreens, letters: "" };
/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const files = new Map();

/** @type {{ catalogue?: Uint8Array<ArrayBuffer> }} that of the language in use, for the workers */
export const current = {};

/** @param {string | null | undefined} tag such as "pt" or "es-MX" */
export function languageFor(tag) {
  const primary = tag?.toLowerCase().split(/[-_]/)[0];
  return ["en", ...languages].find((code) => code.split("-")[0] === primary) ?? "";
}

export const browserLanguage = navigator.languages.map(languageFor).find(Boolean) ?? "en";
export const addressLanguage = languageFor(new URLSearchParams(location.search).get("lang"));

/** @param {string} name */
function bytesOf(name) {
  let bytes = files.get(name);
  if (!bytes) {
    bytes = download(`languages/${name}${RELEASE}`).then(async (blob) => new Uint8Array(await blob.arrayBuffer()));
    files.set(name, bytes);
    bytes.catch(() => files.delete(name));
  }
  return bytes;
}

/**
 * Puts the page's own sentences and its font in a language.
 * @param {string} code
 * @returns {Promise<typeof ENGLISH>}
 */
async function usePageLanguage(code) {
  const facts = code === "en" ? ENGLISH : JSON.parse(new TextDecoder().decode(await bytesOf(`${code}.json`)));
  if (facts.letters) document.fonts.add(await new FontFace(`own-${code}`, await bytesOf(`${code}.ttf`)).load());
  document.body.style.setProperty("--own-font", facts.letters ? `own-${code}` : "Fredoka");
  Object.assign(text, facts.text);
  return facts;
}

/** Resolves to the first screens, in the language that the game is going to choose. */
export async function guessLanguage() {
  let stored = "";
  try {
    stored = JSON.parse(localStorage.getItem("dodgeball.settings") ?? "{}").language;
  } catch {
    // The game reports settings that cannot be read.
  }
  const code = addressLanguage || languageFor(stored) || browserLanguage;
  return (await usePageLanguage(code).catch(() => ENGLISH)).screens;
}

/**
 * Resolves to the catalogue, the facts and the font. English has none.
 * @param {string} code
 */
export async function loadLanguage(code) {
  const [{ letters }, none] = [await usePageLanguage(code), new Uint8Array()];
  current.catalogue = code === "en" ? undefined : await bytesOf(`${code}.mo`);
  if (!current.catalogue) return [none, none, none];
  return [current.catalogue, await bytesOf(`${code}.json`), letters ? await bytesOf(`${code}.ttf`) : none];
}
