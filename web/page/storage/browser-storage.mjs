// Storage between visits, in IndexedDB and Web Storage. IndexedDB calls reject if the storage is full or blocked.

import { element, notify } from "../dom.mjs";

const OBJECT_STORE = "files";
const EVICTION_WARNING =
  "The browser may evict what the game stores here when space runs low. Save the arenas that you care about.";
let persistence; // the promise of the browser's answer

/** Call this after a write. A refusal shows as a line in the menus. Resolves to whether the storage is safe. */
export async function askToPersist() {
  if (await (persistence ??= navigator.storage?.persist?.().catch(() => false))) return true;
  for (const line of document.querySelectorAll(".eviction")) line.textContent = EVICTION_WARNING;
  return false;
}

/** An arena or a model is worth a notice as well, once. A changed setting is not. */
async function protectWork() {
  if ((await askToPersist()) || localValue("warned") || !element("notice").hidden) return;
  localValue("warned", "yes");
  notify(EVICTION_WARNING);
}

async function transact(mode, use, quietly = false) {
  const database = await new Promise((resolve, reject) => {
    const request = indexedDB.open("dodgeball", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(OBJECT_STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(OBJECT_STORE, mode);
    const request = use(transaction.objectStore(OBJECT_STORE));
    transaction.oncomplete = () => {
      if (mode === "readwrite" && !quietly) protectWork();
      resolve(request.result);
    };
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export const load = (key) => transact("readonly", (table) => table.get(key));

export const loadAll = (prefix) =>
  transact("readonly", (table) => table.getAll(IDBKeyRange.bound(prefix, `${prefix}~`)));

export const listKeys = (prefix) =>
  transact("readonly", (table) => table.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}~`)));

/** Reads a key and calls `write(value, table)` in the same transaction, so that no other tab can come between. */
export const update = (key, write) =>
  transact("readwrite", (table) =>
    Object.assign(table.get(key), { onsuccess: ({ target }) => write(target.result, table) }));

/** Writes a value to localStorage or sessionStorage, or reads if none is given. Blocked storage reads as null. */
function webStorage(store, key, value) {
  try {
    return value ? window[store].setItem(`dodgeball.${key}`, value) : window[store].getItem(`dodgeball.${key}`);
  } catch {
    return null;
  }
}

export const localValue = (key, value) => webStorage("localStorage", key, value);
export const tabValue = (key, value) => webStorage("sessionStorage", key, value); // survives a reload

/** Returns the random id by which a room recognises this browser in a new tab. */
export function deviceSecret() {
  if (!localValue("device")) localValue("device", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return (localValue("device") ?? "").slice(0, 64);
}

/** Stores a value, or deletes the key if none is given. With `quietly`, it gives no warning about eviction. */
export const save = (key, value, { quietly = !value } = {}) =>
  transact("readwrite", (table) => (value ? table.put(value, key) : table.delete(key)), quietly);
