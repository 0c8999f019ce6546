// The page's handle on room-worker.mjs. The worker starts to load at once, and opens a room when it is told to.

import { SITE_ROOT } from "../boot/download.mjs";
import { channelLink, portLink, splice } from "./link.mjs";

export class HostedRoom {
  #worker = new Worker(new URL("room-worker.mjs", SITE_ROOT), { type: "module" });

  /**
   * @param {string} archive
   * @param {(event: object) => void} report is given RoomOpened, RoomChanged and RoomFailed.
   */
  constructor(archive, report) {
    this.#worker.onmessage = ({ data }) => report(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      report({ type: "RoomFailed", error: event.message ?? "" });
    };
    this.#worker.postMessage({ type: "load", archive });
  }

  /**
   * @param {string} code
   * @param {string} ownPeer
   * @param {string} handover that of game/net/election/messages.py, in JSON
   */
  open(code, ownPeer, handover) {
    this.#worker.postMessage({ type: "open", code, ownPeer, handover });
  }

  /**
   * Returns a link to the worker, as this page's own player needs.
   * @param {string} peer
   */
  link(peer) {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ type: "link", peer, port: port2 }, [port2]);
    return portLink(port1);
  }

  /**
   * Gives a guest's new channels to the worker, so that a slow frame here delays none of its messages.
   * @param {string} peer
   * @param {import("./link.mjs").Channels} channels
   */
  admit(peer, channels) {
    try {
      this.#worker.postMessage({ type: "link", peer, channels }, channels);
    } catch {
      splice(channelLink(channels), this.link(peer)); // This browser cannot transfer a channel.
    }
  }

  /** @param {string} peer */
  dismiss(peer) {
    this.#worker.postMessage({ type: "unlink", peer });
  }

  close() {
    this.#worker.onmessage = null; // Its last messages may be waiting.
    this.#worker.terminate();
  }
}
