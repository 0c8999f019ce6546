// This page's part in a room that has no server: it follows a host, or is the host, or takes over from one that has gone.

import options from "../peer-options.mjs";
import { HostedRoom } from "./hosted-room.mjs";
import { channelLink, createChannels, HEARTBEAT } from "./link.mjs";
import { hasRelay, Mesh, selfId } from "./mesh.mjs";
import { describeProblem } from "./problems.mjs";

// Times are in milliseconds.
const UPDATE = 250, BEAT = 1000, RELINK = 1000, FAREWELL = 600;
const SILENCE = 4000; // after which a host counts as gone
const TURN = 2500; // that each heir has to take over, before the next does
const SEARCH = 11_000; // after which the player is told why no room has answered
const REOPEN = 5000; // for which a host that has reloaded looks for its successor
const STALL = 1500; // A longer gap between updates means that this page was not listening.
const FIRST_STREAM = 8, STREAM_SLOTS = 60; // A slot has two streams for each direction, and Firefox has 256 in all.
const MAX_INBOX = 4 * 1024 * 1024; // bytes that may wait for the game, as they do in a hidden tab
const MAX_HEIRS = 20;

const now = () => performance.now();
let linksMade = 0;

export class PeerRoom {
  #code;
  #owner;
  #mesh;
  #host = null; // its peer id
  #term = 0;
  #link; // to the host's worker. It is open once `#link.answered` is set.
  #hosted; // this page's worker, if it is the host or the first heir
  #handover = { heirs: [], checkpoint: new Uint8Array(), level: new Uint8Array() };
  #pastHosts = new Set();
  #guests = new Map(); // as host, by peer id: the `stream` of its last link, and the time `at` which it asked
  #times = { began: now(), updated: now(), beat: 0, linked: 0, lost: 0, relay: 0 };
  #timer;
  #gameLoaded = false;

  /**
   * `owner` has:
   *   `role`: "host" opens a new room, "guest" looks for one, and "reopen" does both, in the other order;
   *   `archive` for startWorkerPython, and `loaded`, a promise of the game, with which a worker should not compete;
   *   `onOpen()`, called whenever `connect` begins to work;
   *   `onProblem(text)`, called while the room is sought; and `onFailure(text)`, after which it is no use.
   */
  constructor(code, owner) {
    [this.#code, this.#owner] = [code, owner];
    const keep = (name, isValid) => (value, peer) => peer === this.#host && isValid(value) && (this.#handover[name] = value);
    const isBytes = (value) => value instanceof Uint8Array;
    this.#mesh = new Mesh(code, {
      link: (stream, peer) => this.#admit(peer, stream),
      heirs: keep("heirs", (value) => Array.isArray(value) && value.length <= MAX_HEIRS),
      checkpoint: keep("checkpoint", isBytes),
      level: keep("level", isBytes),
    }, (peer) => this.#onPeerChange(peer));
    this.#timer = setInterval(() => this.#update(), UPDATE);
    owner.loaded.then(() => (this.#gameLoaded = true));
  }

  get isHost() {
    return this.#host === selfId;
  }

  get hasRelay() {
    return hasRelay();
  }

  /** Returns a connection like that of online/websocket.mjs. It is closed from the start while there is no host. */
  connect() {
    const link = this.#link?.answered ? this.#link : { closed: true, send() {} };
    let inbox = [], waiting = 0;
    link.onMessage = (data) => ((waiting += data.length) < MAX_INBOX ? inbox.push(data) : link.close());
    return {
      isClosed: () => link.closed,
      take: () => ((waiting = 0), inbox.splice(0)),
      send: link.send,
      close() {}, // The link outlasts the game's attempts to join.
    };
  }

  /** Waits a moment, so that the player's last message and a host's last checkpoint get out. */
  leave() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    return new Promise((resolve) => setTimeout(resolve, this.#link ? FAREWELL : 0)).then(() => {
      this.#link?.close();
      this.#hosted?.close();
      this.#mesh.leave();
    });
  }

  #onPeerChange(peer) {
    if (this.isHost && this.#mesh.peers.get(peer)?.host !== selfId && this.#guests.delete(peer)) this.#hosted.dismiss(peer);
    this.#update();
  }

  #update() {
    if (!this.#timer) return;
    const times = this.#times;
    if (now() - times.updated > STALL) for (const status of this.#mesh.peers.values()) status.heardAt = now();
    times.updated = now();
    if (this.isHost) this.#updateAsHost();
    else if (this.#host) this.#updateAsGuest();
    if (!this.#host) this.#findHost();
  }

  #isLiveHost(peer) {
    const status = this.#mesh.peers.get(peer);
    return status?.host === peer && status.version === options.version && now() - status.heardAt < SILENCE;
  }

  /** Sorts the stronger host first: by followers, then the later term, and then by id, so that every page agrees. */
  #compareHosts(a, b) {
    const term = (peer) => (peer === selfId ? this.#term : this.#mesh.peers.get(peer).term);
    return this.#mesh.followers(b).length - this.#mesh.followers(a).length || term(b) - term(a) || (a < b ? -1 : 1);
  }

  #liveHosts() {
    return [...this.#mesh.peers.keys()].filter((peer) => this.#isLiveHost(peer)).sort((a, b) => this.#compareHosts(a, b));
  }

  /** A host with guests gives way only to its own former host, so no guest can seize a room by claiming it. */
  #updateAsHost() {
    const hasGuests = (peer) => this.#mesh.followers(peer).length > 0;
    const rival = this.#liveHosts().find((peer) =>
      hasGuests(selfId) ? this.#pastHosts.has(peer) && hasGuests(peer) : this.#compareHosts(peer, selfId) < 0);
    if (rival) {
      this.#hosted.close();
      this.#hosted = undefined;
      return this.#follow(rival);
    }
    if (now() - this.#times.beat > BEAT) {
      this.#times.beat = now();
      this.#mesh.announce(selfId, this.#term);
    }
    if (this.#hosted.isOpen && this.#needsLink()) this.#useLink(this.#hosted.link(selfId));
  }

  #updateAsGuest() {
    if (!this.#isLiveHost(this.#host)) {
      this.#times.lost = now();
      return this.#setHost(null);
    }
    if (this.#handover.heirs[0] === selfId && this.#gameLoaded) this.#hosted ??= this.#startWorker(); // to be ready
    const connection = this.#mesh.connection(this.#host);
    if (!this.#needsLink() || connection?.connectionState !== "connected") return;
    const stream = FIRST_STREAM + 4 * (linksMade++ % STREAM_SLOTS) + (selfId < this.#host ? 0 : 2);
    this.#useLink(channelLink(createChannels(connection, stream)));
    this.#mesh.send("link", stream, [this.#host]);
  }

  /** A host answers no link until its worker has loaded, so an unanswered one is tried again. */
  #needsLink() {
    const link = this.#link;
    return !link || (!link.answered || link.closed) && now() - this.#times.linked > (link.closed ? RELINK : SILENCE);
  }

  #findHost() {
    const { heirs } = this.#handover, times = this.#times, { role } = this.#owner;
    const isMember = heirs.includes(selfId);
    const host = this.#liveHosts().find((peer) => !isMember || heirs.includes(peer) || this.#pastHosts.has(peer));
    if (host) return this.#follow(host);
    if (isMember) {
      const earlier = heirs.slice(0, heirs.indexOf(selfId)).filter((peer) => this.#mesh.peers.has(peer));
      if (navigator.onLine && now() - times.lost >= TURN * earlier.length) this.#becomeHost(this.#term + 1);
      return;
    }
    if (hasRelay()) times.relay ||= now();
    const isAbandoned = role === "reopen" && !this.#mesh.introduced && now() - times.relay > REOPEN;
    if (times.relay && (role === "host" || isAbandoned)) {
      this.#owner.onProblem("");
      if (this.#gameLoaded) this.#becomeHost(0);
    } else {
      this.#owner.onProblem(describeProblem(this.#mesh, this.#code, now() - times.began > SEARCH));
    }
  }

  #setHost(peer, term = this.#term) {
    this.#link?.close();
    [this.#host, this.#term, this.#link] = [peer, term, undefined];
    this.#guests.clear();
    this.#mesh.announce(peer, term);
  }

  #follow(peer) {
    this.#owner.onProblem("");
    this.#pastHosts.add(peer);
    this.#setHost(peer, this.#mesh.peers.get(peer).term);
    this.#updateAsGuest();
  }

  #becomeHost(term) {
    this.#hosted ??= this.#startWorker();
    this.#hosted.open(this.#code, selfId, this.#handover);
    this.#handover = { ...this.#handover, heirs: [], level: new Uint8Array() }; // The worker reports what differs.
    this.#setHost(selfId, term);
  }

  #startWorker() {
    return new HostedRoom(this.#owner.archive, {
      opened: () => {
        for (const [peer, { stream }] of this.#guests) this.#giveChannels(peer, stream);
        this.#update();
      },
      handover: (name, value) => {
        this.#handover[name] = value;
        this.#mesh.send(name, value, [...this.#guests.keys()]);
      },
      failed: (text) => this.#owner.onFailure(`This page could not run the room: ${text}`),
    });
  }

  #useLink(link) {
    this.#link?.close();
    [this.#link, this.#times.linked] = [link, now()];
    link.onData = (data) => {
      const status = this.#mesh.peers.get(this.#host);
      if (status) status.heardAt = now();
      if (!link.answered) (link.answered = true), this.#owner.onOpen();
      if (data.length > HEARTBEAT.length) link.onMessage?.(data);
    };
  }

  /** A guest has made its end of a link. */
  #admit(peer, stream) {
    const inRange = Number.isInteger(stream) && stream >= FIRST_STREAM && stream < FIRST_STREAM + 4 * STREAM_SLOTS;
    const last = this.#guests.get(peer);
    if (!this.isHost || !inRange || now() - last?.at < RELINK / 2) return;
    this.#guests.set(peer, { at: now(), stream });
    if (!last) for (const [name, value] of Object.entries(this.#handover)) this.#mesh.send(name, value, [peer]);
    if (this.#hosted.isOpen) this.#giveChannels(peer, stream);
  }

  #giveChannels(peer, stream) {
    try {
      this.#hosted.admit(peer, createChannels(this.#mesh.connection(peer), stream));
    } catch {} // The connection has closed, or the stream is in use. The guest will ask again.
  }
}
