// Arenas, bots, replays, models and pictures, in one table of IndexedDB.

import { decode, encode, isSame } from "./shelf.mjs";

/** @import { Item, Listed, Shelf } from "./shelf.mjs" */

const TABLE = "files";
/** @type {Promise<IDBDatabase> | undefined} It stays open, since a page that is closing has no time to open it. */
let opened;

function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("dodgeball", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(Object.assign(request.result, { onversionchange: () => request.result.close() }));
  });
  return opened;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => () => T} use makes the requests, and returns what gives the result afterwards.
 * @returns {Promise<T>}
 */
async function transact(mode, use) {
  const begin = async () => (await database()).transaction(TABLE, mode);
  const transaction = await begin().catch(() => {
    // The browser closes it when the site's data is cleared.
    opened = undefined;
    return begin();
  });
  return new Promise((resolve, reject) => {
    const result = use(transaction.objectStore(TABLE));
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @template Stored
 * @param {string} prefix
 * @param {(stored: Stored) => Omit<Listed, "key">} describe
 * @param {(stored: Stored) => Uint8Array<ArrayBuffer>} dataOf
 * @param {(item: Item) => Stored} toStored
 * @returns {Shelf}
 */
function shelf(prefix, describe, dataOf, toStored) {
  /** @type {(key: string, stored: Stored | undefined) => Item | undefined} */
  const toItem = (key, stored) => (stored ? { key, ...describe(stored), data: dataOf(stored) } : undefined);
  return {
    get: (key) =>
      transact("readonly", (table) => {
        const request = table.get(prefix + key);
        return () => toItem(key, request.result);
      }),
    list: () =>
      transact("readonly", (table) => {
        // A cursor has only one in memory at a time.
        /** @type {Listed[]} */
        const listed = [];
        const request = table.openCursor(IDBKeyRange.bound(prefix, `${prefix}\uffff`));
        request.onsuccess = () => {
          const cursor = request.result;
          if (cursor?.value) listed.push({ key: `${cursor.key}`.slice(prefix.length), ...describe(cursor.value) });
          cursor?.continue();
        };
        return () => listed;
      }),
    swap: (key, item, expected) =>
      transact("readwrite", (table) => {
        if (item && !expected) {
          // This needs no answer from the database, so it is stored even if the page closes now.
          table.add(toStored(item), prefix + key);
          table.transaction.commit?.();
          return () => true;
        }
        let isDone = false;
        const request = table.get(prefix + key);
        request.onsuccess = () => {
          isDone = isSame(toItem(key, request.result), expected);
          if (isDone && item) table.put(toStored(item), prefix + key);
          else if (isDone) table.delete(prefix + key);
        };
        return () => isDone;
      }).catch((error) => (error?.name === "ConstraintError" ? false : Promise.reject(error))),
  };
}

/** @type {(time: unknown, name: unknown, marked: unknown) => Omit<Listed, "key">} */
const described = (time, name, marked) => ({
  time: Math.round(Number(time)) || 0,
  name: decode(encode(name ?? "")), // without half of a pair of surrogates
  marked: Boolean(marked),
});

/** @param {string} prefix */
const shelfOfTexts = (prefix) =>
  shelf(
    prefix,
    ({ time, name, friend }) => described(time, name, friend),
    ({ text }) => encode(text),
    ({ key, name, data, time, marked }) => ({ format: 1, key, name, text: decode(data), time, friend: marked }),
  );

export const arenas = shelfOfTexts("level.");
export const bots = shelfOfTexts("bot.");

export const replays = shelf(
  "replay.",
  ({ time, title, starred }) => described(time, title, starred),
  ({ data }) => new Uint8Array(data),
  ({ key, name, data, time, marked }) => ({ format: 1, key, title: name, time, starred: marked, data }),
);

export const pictures = shelf(
  "picture.",
  ({ time }) => described(time, "", false),
  ({ url }) => encode(url),
  ({ data, time }) => ({ format: 1, time, url: decode(data) }),
);

/** @type {Shelf} A model is its bytes alone, under any other key. The key has its time and its name. */
export const models = {
  ...shelf(
    "",
    () => ({}),
    (data) => new Uint8Array(data),
    ({ data }) => data,
  ),
  list: () =>
    transact("readonly", (table) => {
      const request = table.getAllKeys();
      return () => request.result.map((key) => ({ key: `${key}` })).filter(({ key }) => /^model\.|\.model$/.test(key));
    }),
};
