// The page's handle on room-worker.mjs. The worker starts to load at once, and opens a room when it is told to.

import { SITE_ROOT } from "../boot/download.mjs";
import { channelLink, portLink, splice } from "./link.mjs";

export class HostedRoom {
  #worker = new Worker(new URL("room-worker.mjs", SITE_ROOT), { type: "module" });

  /** `listener` has `opened()`, `changed(handover)` and `failed(text)`. */
  constructor(archive, listener) {
    this.#worker.onmessage = ({ data: { type, handover } }) => listener[type](handover);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      listener.failed(event.message?.trim().split("\n").at(-1) ?? "its script could not be downloaded");
    };
    this.#worker.postMessage({ type: "load", archive });
  }

  /** Here and in `changed`, a handover is that of game/net/election/messages.py, in JSON. */
  open(code, ownPeer, handover) {
    this.#worker.postMessage({ type: "open", code, ownPeer, handover });
  }

  /** Returns a link to the worker for `peer`, as this page's own player needs. */
  link(peer) {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ type: "link", peer, port: port2 }, [port2]);
    return portLink(port1);
  }

  /** Gives a guest's new channels to the worker, so that a slow frame here delays none of its messages. */
  admit(peer, channels) {
    try {
      this.#worker.postMessage({ type: "link", peer, channels }, channels);
    } catch { // This browser cannot transfer a channel.
      splice(channelLink(channels), this.link(peer));
    }
  }

  dismiss(peer) {
    this.#worker.postMessage({ type: "unlink", peer });
  }

  close() {
    this.#worker.onmessage = null; // Its last messages may be waiting.
    this.#worker.terminate();
  }
}
