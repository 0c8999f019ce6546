// The relays that one room uses. Each room has the list in its own order, and its pages use the first few that work.
// A page still listens to a relay that it has stopped sending to, because a page on another network may not have.

import { sha1 } from "@trystero-p2p/core";
import { Relay } from "./relay.mjs";

// Times are in milliseconds.
const WIDTH = 4; // relays that a page keeps ready to send to
const REVIEW = 500;
const SLOW = 2000; // After this, the next relay is tried beside one that has not opened.
const RETRY = 60_000, RETRY_OFFLINE = 2000; // before a relay that has failed is tried again
const REST = 90_000; // for which a relay that has refused an event is sent none
// Some relays take no more than this from one address at once, and a room's people may all share an address.
const BURST = 5, BURST_TIME = 180_000;
const CALL_TIME = 20_000; // for which the next call goes elsewhere, in case the others cannot reach that relay
const STALE = 15_000; // after which an event that no relay has taken is dropped

const now = () => performance.now();

/** A relay's place in the list, and what is known of it. */
class Entry {
  relay;
  triedAt = -Infinity;
  failedAt = -Infinity;
  refusedAt = -Infinity;
  calledAt = -Infinity;
  carried = []; // when it passed on the room's last few events, whoever sent them

  constructor(url, order) {
    [this.url, this.order] = [url, order];
  }

  get takesEvents() {
    return Boolean(this.relay?.isOpen) && now() - this.refusedAt > REST;
  }

  get isSpent() {
    const isBusy = this.carried.length === BURST && now() - this.carried[0] < BURST_TIME;
    return isBusy || now() - this.refusedAt <= REST || now() - this.calledAt < CALL_TIME;
  }
}

export class RelayPool {
  #entries = [];
  #topic;
  #onContent;
  #timer = setInterval(() => this.#review(), REVIEW);
  #outbox = [];
  #isSending = false;

  /**
   * @param {string[]} urls
   * @param {string} topic
   * @param {(content: string, url: string) => void} onContent is also given this page's own events.
   */
  constructor(urls, topic, onContent) {
    [this.#topic, this.#onContent] = [topic, onContent];
    Promise.all(urls.map(async (url) => new Entry(url, await sha1(`${topic} ${url}`)))).then((entries) => {
      if (this.#timer) this.#entries = entries.sort((a, b) => (a.order < b.order ? -1 : 1));
      this.#review();
    });
  }

  get isUsable() {
    return this.#entries.some((entry) => entry.takesEvents);
  }

  /**
   * Sends an event to one relay, and to the next if that fails. Only one event is on its way at a time.
   * @param {string} content
   * @param {string} [replyTo] the relay on which the page that it is for was heard. Without one, it is a call.
   */
  publish(content, replyTo) {
    this.#outbox.push({ content, replyTo, queuedAt: now() });
    this.#send();
  }

  close() {
    this.#timer = void clearInterval(this.#timer);
    for (const entry of this.#entries.splice(0)) entry.relay?.close();
  }

  /** Goes down the list until enough relays are ready, or may soon be. */
  #review() {
    const retry = this.#entries.some((entry) => entry.relay?.isOpen) ? RETRY : RETRY_OFFLINE;
    let ready = 0;
    for (const entry of this.#entries) {
      if (ready >= WIDTH) {
        if (!entry.carried.length && now() - entry.refusedAt > REST) entry.relay?.close();
        entry.failedAt = -Infinity;
        continue;
      }
      if (!entry.relay && now() - entry.failedAt > retry) this.#connect(entry);
      const isAlive = entry.relay && (entry.relay.isOpen || now() - entry.triedAt < SLOW);
      if (isAlive && !entry.isSpent) ready++;
    }
    this.#send();
  }

  #connect(entry) {
    entry.triedAt = now();
    entry.relay = new Relay(entry.url, this.#topic, {
      onOpen: () => this.#onOpen(entry),
      onClose: () => Object.assign(entry, { relay: undefined, failedAt: now() }),
      onContent: (content) => {
        entry.carried = [...entry.carried, now()].slice(-BURST);
        this.#onContent(content, entry.url);
      },
    });
  }

  /** If it is the only one open, then this page's own network may be what failed, so the others get another chance. */
  #onOpen(opened) {
    if (this.#entries.some((entry) => entry !== opened && entry.relay?.isOpen)) return;
    for (const entry of this.#entries) {
      if (entry.triedAt < opened.triedAt) entry.relay?.close();
      entry.failedAt = -Infinity;
    }
  }

  /** Calls go to any of the first relays, so that people who come together do not all use one. */
  #choose(replyTo) {
    const usable = this.#entries.filter((entry) => entry.takesEvents);
    if (replyTo) return usable.find(({ url }) => url === replyTo) ?? usable[0];
    const fresh = usable.filter((entry) => !entry.isSpent);
    const choices = (fresh.length ? fresh : usable).slice(0, WIDTH);
    return choices[Math.floor(Math.random() * choices.length)];
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#outbox = this.#outbox.filter(({ queuedAt }) => now() - queuedAt < STALE);
    while (this.#outbox.length) {
      const { content, replyTo } = this.#outbox[0];
      const entry = this.#choose(replyTo);
      if (!entry) break;
      if (await entry.relay.publish(content)) {
        this.#outbox.shift();
        if (!replyTo) entry.calledAt = now();
      } else if (entry.relay) {
        entry.refusedAt = now();
      }
    }
    this.#isSending = false;
  }
}
