// Downloads that report their progress, and say plainly why they failed.

const PATIENCE = 60_000; // milliseconds of silence from the server

/** A failure whose message is written for the player. */
export class Failure extends Error {}

/** Each Blob by its address, until offline.mjs has kept it. */
export const downloaded = new Map();

export async function download(address, onBytes = () => {}, size) {
  const path = address.split("?")[0];
  const silence = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(new Error("the server stopped answering")), PATIENCE);
  };
  try {
    wait();
    const response = await fetch(address, { signal: silence.signal });
    if (response.status === 404) {
      throw new Failure(`${path} is missing from this site. If this is your own copy, run ./build.sh first.`);
    }
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const parts = [];
    for (const reader = response.body.getReader(); ; wait()) {
      const { done, value } = await reader.read();
      if (done) break;
      parts.push(value);
      onBytes(value.length);
    }
    const file = new Blob(parts);
    if (size && file.size !== size) throw new Error(`it has ${file.size} bytes and should have ${size}`);
    downloaded.set(address, file);
    return file;
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(`Could not download ${path}: ${error.message}. Check your connection, and reload.`);
  } finally {
    clearTimeout(timer);
  }
}
