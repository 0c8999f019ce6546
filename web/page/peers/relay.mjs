// One connection to a Nostr relay, subscribed to one topic.

import { createEvent, subscribe } from "@trystero-p2p/nostr";

const SUBSCRIPTION = "room";
const MAX_LENGTH = 128 * 1024; // of a message from the relay

export class Relay {
  #url;
  #topic;
  #report;
  /** @type {WebSocket | undefined} */
  #socket;
  #isSubscribed = false;

  /**
   * @param {string} url
   * @param {string} topic
   * @param {(event: object) => void} report is given the relays' events of game/net/signalling/events.py.
   */
  constructor(url, topic, report) {
    this.#url = url;
    this.#topic = topic;
    this.#report = report;
    try {
      this.#socket = new WebSocket(url);
    } catch {
      return; // An https page may not open a ws: socket. It counts as a relay that does not answer.
    }
    this.#socket.onopen = () => this.#subscribe();
    this.#socket.onmessage = ({ data }) => this.#read(data);
    this.#socket.onclose = () => this.#tell("RelayClosed");
  }

  /** @param {string} content */
  async publish(content) {
    const event = await createEvent(this.#topic, content);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(event);
  }

  close() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** Old events are told by their coming before EOSE, and not by their time, which a wrong clock would get wrong. */
  #subscribe() {
    const [, , filter] = JSON.parse(subscribe(SUBSCRIPTION, this.#topic));
    this.#socket?.send(JSON.stringify(["REQ", SUBSCRIPTION, { ...filter, since: undefined, limit: 1 }]));
  }

  /** @param {string} data */
  #read(data) {
    if (data.length > MAX_LENGTH) return;
    let type, value;
    try {
      [type, , value] = JSON.parse(data);
    } catch {
      type = "CLOSED";
    }
    if (type === "EOSE") {
      this.#isSubscribed = true;
      this.#tell("RelayOpened");
    } else if (type === "CLOSED") {
      this.#tell("RelayClosed");
    } else if (type === "OK" && value === false) {
      this.#tell("RelayRefused");
    } else if (type === "EVENT" && this.#isSubscribed && typeof value?.content === "string") {
      this.#tell("RelayCarried", { content: value.content.replace(/\p{Surrogate}/gu, "") }); // Python needs Unicode.
    }
  }

  /** @param {string} type */
  #tell(type, fields = {}) {
    this.#report({ type, url: this.#url, ...fields });
  }
}
