// Get, put, list and delete, for game/store. Each kind of item is on a shelf of its own. docs/storage.md has the formats.

import { send } from "../application.mjs";
import { caches } from "./shelves/caches.mjs";
import { arenas, bots, models, pictures, replays } from "./shelves/database.mjs";
import { documents } from "./shelves/documents.mjs";

/** @import { Item, Shelf } from "./shelves/shelf.mjs" */

/** @type {Record<string, Shelf>} */
const SHELVES = {
  arena: arenas,
  bot: bots,
  cache: caches,
  document: documents,
  model: models,
  picture: pictures,
  replay: replays,
};
const otherTabs = new BroadcastChannel("dodgeball.storage");

/**
 * @param {string} kind
 * @param {string} key
 */
export const get = (kind, key) => SHELVES[kind].get(key);

/** @param {string} kind Resolves to JSON, since a long list is slow to read through proxies. */
export const list = async (kind) => JSON.stringify(await SHELVES[kind].list());

/**
 * Puts an item, or deletes the key if there is none. Resolves to false if something other than `expected` was there.
 * @param {string} kind
 * @param {string} key
 * @param {Item | undefined} item
 * @param {Item | undefined} expected
 */
export async function swap(kind, key, item, expected) {
  const isDone = await SHELVES[kind].swap(key, item, expected);
  if (isDone) otherTabs.postMessage(kind);
  return isDone;
}

export const askToPersist = async () => Boolean(await navigator.storage?.persist?.());

/** @param {string} key */
export const tabValue = (key) => sessionStorage.getItem(`dodgeball.${key}`) ?? "";

/**
 * @param {string} key
 * @param {string} value
 */
export const setTabValue = (key, value) => sessionStorage.setItem(`dodgeball.${key}`, value);

const reportChange = () => send({ type: "StorageChanged" });
otherTabs.onmessage = reportChange;
addEventListener("storage", reportChange); // from a tab of an earlier release, or one whose write comes late
addEventListener("pageshow", ({ persisted }) => persisted && reportChange());
