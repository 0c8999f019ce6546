// One connection to a Nostr relay, subscribed to one topic.

import { createEvent, subscribe } from "@trystero-p2p/nostr";

const SUBSCRIPTION = "room";
const OPEN_TIMEOUT = 10_000, ECHO_TIMEOUT = 3000; // milliseconds
const MAX_LENGTH = 128 * 1024; // of a message from the relay

export class Relay {
  /** Whether the relay has accepted the subscription. */
  isOpen = false;
  #topic;
  #listener;
  #socket;
  #timer;
  #published = new Map(); // by event id: what settles the promise that `publish` gave

  /**
   * @param {string} url
   * @param {string} topic
   * @param {{onOpen(): void, onContent(content: string): void, onClose(): void}} listener
   */
  constructor(url, topic, listener) {
    [this.#topic, this.#listener] = [topic, listener];
    this.#timer = setTimeout(() => this.close(), OPEN_TIMEOUT);
    try {
      this.#socket = new WebSocket(url);
    } catch { // An https page may not open a ws: socket. It counts as a relay that does not answer.
      return;
    }
    this.#socket.onopen = () => this.#subscribe();
    this.#socket.onmessage = ({ data }) => this.#read(data);
    this.#socket.onerror = this.#socket.onclose = () => this.close();
  }

  /**
   * The proof that a relay has passed an event on is that it comes back. One that says nothing is closed.
   * @param {string} content
   * @returns {Promise<boolean>} whether it was passed on
   */
  async publish(content) {
    const event = await createEvent(this.#topic, content);
    if (!this.isOpen) return false;
    const { id } = JSON.parse(event)[1];
    const timer = setTimeout(() => this.close(), ECHO_TIMEOUT);
    this.#socket.send(event);
    const wasPassedOn = await new Promise((resolve) => this.#published.set(id, resolve));
    clearTimeout(timer);
    this.#published.delete(id);
    return wasPassedOn;
  }

  close() {
    if (!this.#listener) return;
    const listener = this.#listener;
    [this.isOpen, this.#listener] = [false, undefined];
    clearTimeout(this.#timer);
    this.#socket?.close();
    for (const settle of this.#published.values()) settle(false);
    listener.onClose();
  }

  /** Old events are told by their coming before EOSE, and not by their time, which a wrong clock would get wrong. */
  #subscribe() {
    const [, , { since, ...filter }] = JSON.parse(subscribe(SUBSCRIPTION, this.#topic));
    this.#socket.send(JSON.stringify(["REQ", SUBSCRIPTION, { ...filter, limit: 1 }]));
  }

  #read(data) {
    if (!this.#listener) return;
    let type, subject, value;
    try {
      if (data.length > MAX_LENGTH) return;
      [type, subject, value] = JSON.parse(data);
    } catch {
      return this.close();
    }
    if (type === "EOSE" && !this.isOpen) {
      this.isOpen = true;
      clearTimeout(this.#timer);
      this.#listener.onOpen();
    } else if (type === "CLOSED") {
      this.close();
    } else if (type === "OK" && value === false) {
      this.#published.get(subject)?.(false);
    } else if (type === "EVENT" && this.isOpen && typeof value?.content === "string") {
      this.#published.get(value.id)?.(true);
      this.#listener.onContent(value.content);
    }
  }
}
