// What the game keeps between visits, in IndexedDB. Each call rejects if the store is full or blocked.

const TABLE = "files";

async function transact(mode, use) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("dodgeball", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(TABLE, mode);
    const request = use(transaction.objectStore(TABLE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export const load = (key) => transact("readonly", (table) => table.get(key));

export const loadAll = (prefix) => transact("readonly", (table) => table.getAll(IDBKeyRange.bound(prefix, `${prefix}~`)));

/** Reads a key, and has `write(value, table)` act on what it held, with no other tab in between. */
export const update = (key, write) =>
  transact("readwrite", (table) => Object.assign(table.get(key), { onsuccess: ({ target }) => write(target.result, table) }));

/** For this tab alone, and across a reload. With no value, reads. A blocked store holds nothing. */
export function tabNote(key, value) {
  try {
    return value ? sessionStorage.setItem(`dodgeball.${key}`, value) : sessionStorage.getItem(`dodgeball.${key}`);
  } catch {
    return null;
  }
}

/** With no bytes, forgets the key. */
export const save = (key, bytes) =>
  transact("readwrite", (table) => (bytes ? table.put(bytes, key) : table.delete(key)));
