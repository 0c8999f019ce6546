// The few sentences that the page says by itself, mostly before Python has loaded. game/app/page_text.py has them.

export { default as text } from "./page-text.mjs";

/**
 * @param {string} sentence with fields such as {name}
 * @param {Record<string, unknown>} fields
 */
export const fill = (sentence, fields) => sentence.replace(/\{(\w+)\}/g, (_, name) => `${fields[name]}`);
