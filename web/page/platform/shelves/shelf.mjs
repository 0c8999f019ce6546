// What the shelves have in common. An Item is that of game/store/storage.py.

/** @typedef {{ key: string, time?: number, name?: string, marked?: boolean }} Listed */
/** @typedef {Listed & { data: Uint8Array<ArrayBuffer> }} Item */

/**
 * @typedef {object} Shelf
 * @property {(key: string) => Promise<Item | undefined>} get
 * @property {() => Promise<Listed[]>} list
 * @property {(key: string, item: Item | undefined, expected: Item | undefined) => Promise<boolean>} swap
 */

/**
 * @param {Item | undefined} first
 * @param {Item | undefined} second
 */
export function isSame(first, second) {
  if (!first || !second) return !first && !second;
  if (!first.marked !== !second.marked || first.data.length !== second.data.length) return false;
  return first.data.every((byte, index) => byte === second.data[index]);
}

/** @param {unknown} text */
export const encode = (text) => new TextEncoder().encode(`${text}`);

/** @param {Uint8Array} data */
export const decode = (data) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(data);
