// The settings, the progress and other short texts, in localStorage.

import { decode, encode, isSame } from "./shelf.mjs";

/** @param {string} key */
function read(key) {
  const text = localStorage.getItem(`dodgeball.${key}`);
  return text === null ? undefined : { key, data: encode(text) };
}

/** @type {import("./shelf.mjs").Shelf} */
export const documents = {
  get: async (key) => read(key),
  list: async () => [],
  async swap(key, item, expected) {
    if (!isSame(read(key), expected)) return false;
    if (item) localStorage.setItem(`dodgeball.${key}`, decode(item.data));
    else localStorage.removeItem(`dodgeball.${key}`);
    return true;
  },
};
