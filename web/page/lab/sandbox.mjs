// Runs someone else's Python where it can reach nothing. Pyodide is no boundary, so the browser must be one:
// a worker, inside a frame that has no origin and whose policy allows no host. docs/bots.md explains each wall.

import { download } from "../boot/download.mjs";

/** @import { Contents } from "./sandbox-worker.mjs" */

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";
// The frame only starts the worker and hands it the port. It listens to nothing that the worker says.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data: { script, contents }, ports: [port] }) => {
    if (source !== parent) return;
    onmessage = null;
    const worker = (window.worker = new Worker("data:text/javascript," + encodeURIComponent(script), { type: "module" }));
    worker.onerror = ({ message }) => parent.postMessage(message || "its worker does not start", "*");
    worker.postMessage(contents, [port]);
  };
</script>`;
const STARTING = 90; // This and the next two are seconds.
const GRACE = 2; // beyond its own limit, after which a bot that cannot be interrupted is thrown away with its Python
const IMPORTING = 20; // more, for a request that makes the worker import numpy first
const MAX_ANSWER = 256 * 1024; // characters

/**
 * @param {"TooSlow" | "Died" | "NotIsolated"} name
 * @param {string} [message]
 */
const failure = (name, message = name) => Object.assign(new Error(message), { name });

/** One frame, with its worker. */
class Cell {
  #frame = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts", srcdoc: FRAME });
  #channel = new MessageChannel();
  /** @type {{ resolve(answer: string): void, reject(error: Error): void } | undefined} */
  #waiting;
  isClosed = false;
  hasNumpy = false;

  /** @param {() => Promise<Contents>} fetchContents */
  async start(fetchContents) {
    const [script, contents] = await Promise.all([(await download("lab-sandbox.mjs")).text(), fetchContents()]);
    if (this.isClosed) throw failure("Died");
    this.#channel.port1.onmessage = ({ data }) => {
      // A bot that gets hold of the port may say anything, but only once for each request.
      if (this.#waiting && typeof data === "string" && data.length <= MAX_ANSWER) this.#waiting.resolve(data);
      else this.close();
      this.#waiting = undefined;
    };
    addEventListener("message", this.#onFrameMessage);
    this.#frame.onload = () => this.#frame.contentWindow?.postMessage({ script, contents }, "*", [this.#channel.port2]);
    document.body.append(this.#frame);
    const gap = await this.#nextAnswer(STARTING);
    removeEventListener("message", this.#onFrameMessage);
    if (gap) throw failure("NotIsolated", gap);
  }

  /**
   * @param {string} request
   * @param {number} seconds
   */
  ask(request, seconds) {
    const importsNumpy = !this.hasNumpy && request.includes("numpy");
    this.hasNumpy ||= importsNumpy;
    this.#channel.port1.postMessage({ request, seconds, importsNumpy });
    return this.#nextAnswer(seconds + GRACE + (importsNumpy ? IMPORTING : 0));
  }

  close(error = failure("Died")) {
    this.isClosed = true;
    this.#channel.port1.close();
    this.#frame.remove();
    removeEventListener("message", this.#onFrameMessage);
    this.#waiting?.reject(error);
  }

  /** @param {MessageEvent} message */
  #onFrameMessage = ({ source, data }) => {
    if (source === this.#frame.contentWindow) this.close(failure("NotIsolated", `${data}`));
  };

  /**
   * @param {number} seconds
   * @returns {Promise<string>}
   */
  #nextAnswer(seconds) {
    const timer = setTimeout(() => this.close(failure("TooSlow")), 1000 * seconds);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject })).finally(() => clearTimeout(timer));
  }
}

/** It answers one request at a time, and after a failure starts afresh. */
export class Sandbox {
  #fetchContents;
  /** @type {Cell | undefined} */
  #cell;
  /** @type {Promise<unknown>} */
  #latest;
  #isClosed = false;

  /** @param {() => Promise<Contents>} fetchContents */
  constructor(fetchContents) {
    this.#fetchContents = fetchContents;
    this.#latest = Promise.resolve();
  }

  /** @type {(request: string, seconds: number) => Promise<string>} */
  ask = (request, seconds) => {
    const answer = this.#latest.then(async () => (await this.#ready()).ask(request, seconds));
    // The next Python starts while the player mends their code.
    this.#latest = answer.catch(({ name }) => (name === "TooSlow" ? this.#ready() : undefined)).catch(() => {});
    return answer.then((text) => text || Promise.reject(this.#discard()));
  };

  close = () => {
    this.#isClosed = true;
    this.#cell?.close();
  };

  #discard() {
    this.#cell?.close();
    return failure("Died");
  }

  async #ready() {
    if (this.#isClosed) throw failure("Died");
    if (this.#cell && !this.#cell.isClosed) return this.#cell;
    const cell = (this.#cell = new Cell());
    await cell.start(this.#fetchContents).catch((error) => {
      cell.close();
      throw error;
    });
    return cell;
  }
}
