// The runtime's parts, as a worker gets them ready beside the thread that starts Python.

import { text } from "../text.mjs";
import { downloaded, Failure, SITE_ROOT } from "./download.mjs";

/** @import { Contents } from "./part-contents.mjs" */
/** @import { OpenRequest, Report } from "./unpack-worker.mjs" */

export class RuntimeParts {
  #worker = new Worker(new URL("unpack-worker.mjs", SITE_ROOT), { type: "module" });
  /** @type {Map<string, { promise: Promise<unknown>, resolve: (contents: unknown) => void }>} */
  #arrivals = new Map(); // by the name of a part, or "stored"
  /** @type {Promise<never>} */
  #failed;

  /**
   * `onBytes` is called as the downloads go on.
   * @param {OpenRequest} request
   * @param {(received: number, total: number) => void} onBytes
   */
  constructor(request, onBytes) {
    this.#failed = new Promise((_, reject) => {
      /** @param {MessageEvent<Report>} message */
      this.#worker.onmessage = ({ data }) => {
        if (data.type === "progress") onBytes(data.received, data.total);
        else if (data.type === "downloaded") downloaded.set(data.url, data.blob);
        else if (data.type === "ready") this.#arrival(data.name).resolve(data.contents);
        else reject(new Failure(data.text));
      };
      this.#worker.onerror = () => reject(new Failure(text.scripts_missing));
    });
    this.#worker.postMessage({ type: "open", text, ...request });
  }

  /**
   * Resolves to a part as part-contents.mjs prepares it, and rejects as soon as any part fails.
   * @template {string} Name
   * @param {Name} name
   */
  get(name) {
    return /** @type {Promise<Contents<Name>>} */ (Promise.race([this.#arrival(name).promise, this.#failed]));
  }

  /**
   * Hands over a snapshot of Python's memory, for `store`.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} snapshot
   */
  offerSnapshot(name, snapshot) {
    this.#worker.postMessage({ type: "snapshot", name, snapshot }, [snapshot.buffer]);
  }

  /** Stores those snapshots, for the next visit. */
  store() {
    this.#worker.postMessage({ type: "store" });
    return this.get("stored");
  }

  close() {
    this.#worker.terminate();
    this.#arrivals.clear();
  }

  /** @param {string} name */
  #arrival(name) {
    let arrival = this.#arrivals.get(name);
    if (!arrival) {
      /** @type {(contents: unknown) => void} */
      let resolve = () => {};
      const promise = new Promise((settle) => (resolve = settle));
      arrival = { promise, resolve };
      this.#arrivals.set(name, arrival);
    }
    return arrival;
  }
}
