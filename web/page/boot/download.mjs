// Downloads the site's files, with progress reports, retries, and error messages that a player can act on.

import { fill, text } from "../text.mjs";

export const SITE_ROOT = new URL(".", import.meta.url); // Every bundle lies at the root.
export const RELEASE = new URL(import.meta.url).search; // The build adds it to each name that a script spells out.
const TIMEOUT = 30_000; // milliseconds of silence from the server
const RETRY_DELAYS = [200, 1000, 3000]; // milliseconds

/** A failure whose message is written for the player. */
export class Failure extends Error {}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Maps each downloaded URL to its Blob, so that offline-cache.mjs need not fetch it again.
 * @type {Map<string, Blob>}
 */
export const downloaded = new Map();

/** @param {string} url */
export async function download(url) {
  for await (const _ of downloadChunks(url));
  return /** @type {Blob} */ (downloaded.get(url));
}

/**
 * Yields a file's bytes as they arrive. If the download is cut off it starts again, and what has been yielded is skipped.
 * `url` is relative to the site's root, even in a worker that was loaded from a subfolder.
 * @param {string} url
 * @param {number} [size]
 */
export async function* downloadChunks(url, size) {
  const chunks = [];
  let received = 0;
  for (let attempt = 0; ; attempt++) {
    try {
      let position = 0;
      for await (const chunk of fetchChunks(url, attempt ? "reload" : "default", size)) {
        const fresh = chunk.subarray(Math.max(received - position, 0));
        position += chunk.length;
        received += fresh.length;
        chunks.push(fresh);
        yield fresh;
      }
      if (size && position !== size) throw new Error(`it has ${position} bytes and should have ${size}`);
      downloaded.set(url, new Blob(chunks));
      return;
    } catch (error) {
      if (error instanceof Failure) throw error;
      if (attempt === RETRY_DELAYS.length) {
        throw new Failure(fill(text.not_downloaded, { file: url.split("?")[0], cause: messageOf(error) }));
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS[attempt]));
    }
  }
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @param {number} [size]
 */
async function* fetchChunks(url, cache, size) {
  const controller = new AbortController();
  /** @type {<T>(waiting: Promise<T>) => Promise<T>} */
  const unlessSilent = async (waiting) => {
    const timer = setTimeout(() => controller.abort(new Error("the server stopped answering")), TIMEOUT);
    return waiting.finally(() => clearTimeout(timer));
  };
  const response = await unlessSilent(fetch(new URL(url, SITE_ROOT), { cache, signal: controller.signal }));
  if (response.status === 404) {
    throw new Failure(
      `${url.split("?")[0]} is missing from this site. If this is your own copy, run ./build.sh first.`,
    );
  }
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // A proxy's error page must not reach the decoder. A host that compresses gives the length of what it sends.
  const length = response.headers.has("Content-Encoding") ? null : response.headers.get("Content-Length");
  if (size && length && Number(length) !== size) throw new Error(`it has ${length} bytes and should have ${size}`);
  for (const reader = response.body.getReader(); ;) {
    const { done, value } = await unlessSilent(reader.read());
    if (done) return;
    yield value;
  }
}
