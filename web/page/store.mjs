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

/** With no bytes, forgets the key. */
export const save = (key, bytes) =>
  transact("readwrite", (table) => (bytes ? table.put(bytes, key) : table.delete(key)));
