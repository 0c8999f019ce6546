// Carries the offers and answers by which Trystero connects two pages: over a relay, or through a page that both have
// met. So a newcomer costs the relays about three events, however many people are in the room.

import { createTopicStrategy } from "@trystero-p2p/core";
import { RelayPool } from "./relay-pool.mjs";

// Times are in milliseconds.
const GATHER = 300; // for which notes wait, so that an offer and its ICE candidates travel as one
const REPEAT = 2500; // within which the same note is not sent again. Trystero repeats an offer after 2 s.
const MAX_NOTES = 200, MAX_LENGTH = 16 * 1024; // in a bundle that arrives, and of the notes in one that is sent
const MAX_ROUTES = 200;

/**
 * A note's `from` and `to` are Trystero's topics: a page's own, or the room's for a call to everyone.
 * @typedef {{from: string, to: string, text: string, forwarded?: boolean}} Note
 * @typedef {{relay?: string, peer?: string}} Route With neither, it is any relay.
 */

const isNote = (note) => ["from", "to", "text"].every((field) => typeof note?.[field] === "string");

export class Introductions {
  #relayUrls;
  #sendToPeer;
  #listPeers;
  #pool;
  #relayUse = { listening: false, hosting: false };
  #topics; // Trystero's `rootTopic` and `selfTopic`
  #handlers = new Map(); // by topic
  #announcement;
  #routes = new Map(); // by a page's topic, the Route on which it was last heard
  #bundles = new Map(); // by a Route in JSON, the notes that are gathering
  #recent = new Set();

  /**
   * @param {string[]} relayUrls
   * @param {(peer: string, notes: Note[]) => void} sendToPeer
   * @param {() => string[]} listPeers
   */
  constructor(relayUrls, sendToPeer, listPeers) {
    [this.#relayUrls, this.#sendToPeer, this.#listPeers] = [relayUrls, sendToPeer, listPeers];
  }

  /** Trystero's `joinRoom`, with this as its only relay. It announces itself only when `call` is used. */
  joinRoom = createTopicStrategy({
    init: () => this,
    subscribeTopic: (_, topic, onMessage) => {
      this.#handlers.set(topic, onMessage);
      return () => this.#handlers.delete(topic);
    },
    publishTopic: (_, to, text, { kind, rootTopic, selfTopic }) => {
      if (kind === "signal") return this.#post({ from: selfTopic, to, text }, this.#routes.get(to));
      [this.#topics, this.#announcement] = [{ rootTopic, selfTopic }, { from: selfTopic, to, text }];
      this.useRelays(this.#relayUse);
      return { stopAnnouncing: true };
    },
  });

  get hasRelay() {
    return this.#pool?.isUsable ?? false;
  }

  /** @param {{listening: boolean, hosting: boolean}} use */
  useRelays(use) {
    this.#relayUse = use;
    if (use.listening && this.#topics) {
      this.#pool ??= new RelayPool(this.#relayUrls, this.#topics.rootTopic, (...event) => this.#readEvent(...event));
    } else {
      this.#pool = void this.#pool?.close();
    }
  }

  /** @param {string | null} peer through whom to call, or null for a relay */
  call(peer) {
    this.#post(this.#announcement, peer ? { peer } : {});
  }

  /** Takes the notes that a peer has sent. Those that it wrote itself, and that are for others, are passed on. */
  receive(notes, peer) {
    for (const note of this.#accept(notes, { peer })) {
      if (note.forwarded) continue;
      const isCall = note.to === this.#topics.rootTopic;
      const targets = this.#listPeers().filter((each) => isCall || each === this.#routes.get(note.to)?.peer);
      for (const target of targets) if (target !== peer) this.#post({ ...note, forwarded: true }, { peer: target });
    }
  }

  #readEvent(content, relay) {
    let event;
    try {
      event = JSON.parse(content);
    } catch {
      return;
    }
    if (event?.hosting || this.#relayUse.hosting) this.#accept(event?.notes, { relay });
  }

  /** Gives Trystero the notes that are for this page, and returns all that are well formed. */
  #accept(notes, route) {
    if (!this.#topics || !Array.isArray(notes) || notes.length > MAX_NOTES) return [];
    const accepted = notes.filter((note) => isNote(note) && note.from !== this.#topics.selfTopic);
    for (const { from, to, text } of accepted) {
      const isForThisPage = this.#handlers.has(to);
      if (!isForThisPage && !route.peer) continue;
      this.#routes.delete(from);
      this.#routes.set(from, route);
      if (this.#routes.size > MAX_ROUTES) this.#routes.delete(this.#routes.keys().next().value);
      if (isForThisPage) this.#handlers.get(to)(to, text)?.catch(console.warn);
    }
    return accepted;
  }

  #post(note, route) {
    if (!note || !route) return;
    const routeKey = JSON.stringify(route), noteKey = routeKey + note.to + note.text;
    if (this.#recent.has(noteKey)) return;
    this.#recent.add(noteKey);
    setTimeout(() => this.#recent.delete(noteKey), REPEAT);
    if (!this.#bundles.has(routeKey)) {
      this.#bundles.set(routeKey, []);
      setTimeout(() => this.#flush(routeKey, route), GATHER);
    }
    this.#bundles.get(routeKey).push(note);
  }

  #flush(routeKey, { peer, relay }) {
    const waiting = this.#bundles.get(routeKey);
    this.#bundles.delete(routeKey);
    while (waiting.length) {
      const notes = [waiting.shift()];
      while (waiting.length && JSON.stringify([...notes, waiting[0]]).length < MAX_LENGTH) notes.push(waiting.shift());
      if (peer) this.#sendToPeer(peer, notes);
      else this.#pool?.publish(JSON.stringify({ hosting: this.#relayUse.hosting, notes }), relay);
    }
  }
}
