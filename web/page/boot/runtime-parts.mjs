// The runtime's parts, as a worker gets them ready beside the thread that starts Python.

import { downloaded, Failure, SITE_ROOT } from "./download.mjs";

const SCRIPT_MISSING = "The game's scripts could not be downloaded. Check your connection, and reload.";

export class RuntimeParts {
  #worker = new Worker(new URL("unpack-worker.mjs", SITE_ROOT), { type: "module" });
  #arrivals = new Map(); // by the name of a part, or "stored"
  #failed;

  /** `request` is for `open` in unpack-worker.mjs. `onBytes(received, total)` is called as the downloads go on. */
  constructor(request, onBytes) {
    this.#failed = new Promise((_, reject) => {
      const handlers = {
        progress: ({ received, total }) => onBytes(received, total),
        downloaded: ({ url, blob }) => downloaded.set(url, blob),
        ready: ({ name, contents }) => this.#arrival(name).resolve(contents),
        failed: ({ text, cause }) => reject(new Failure(text, { cause })),
      };
      this.#worker.onmessage = ({ data }) => handlers[data.type](data);
      this.#worker.onerror = () => reject(new Failure(SCRIPT_MISSING));
    });
    this.#worker.postMessage({ type: "open", ...request });
  }

  /** Resolves to a part as part-contents.mjs prepares it, and rejects as soon as any part fails. */
  get(name) {
    return Promise.race([this.#arrival(name).promise, this.#failed]);
  }

  /** Hands over a snapshot of Python's memory, for `store`. */
  offerSnapshot(name, snapshot) {
    this.#worker.postMessage({ type: "snapshot", name, snapshot }, [snapshot.buffer]);
  }

  /** Stores what was unpacked, for the next visit. */
  store() {
    this.#worker.postMessage({ type: "store" });
    return this.get("stored");
  }

  close() {
    this.#worker.terminate();
  }

  #arrival(name) {
    if (!this.#arrivals.has(name)) {
      const arrival = {};
      arrival.promise = new Promise((resolve) => (arrival.resolve = resolve));
      this.#arrivals.set(name, arrival);
    }
    return this.#arrivals.get(name);
  }
}
