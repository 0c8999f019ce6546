// This page's part in a room that has no server. It reports what happens to game/platform/browser/election.py,
// which decides everything, and carries out that one's commands.

import { defaultRelayUrls, selfId } from "@trystero-p2p/nostr";
import options from "../peer-options.mjs";
import { HostedRoom } from "./hosted-room.mjs";
import { channelLink, createChannels, HEARTBEAT } from "./link.mjs";
import { Mesh } from "./mesh.mjs";
import { Relay } from "./relay.mjs";

/** @import { Channels, Link } from "./link.mjs" */

/** @import { PeerCommand } from "../generated/types" */

const TICK = 250; // milliseconds
const FAREWELL = 600; // milliseconds
const MAX_INBOX = 4 * 1024 * 1024; // bytes that may wait for the game, as they do in a hidden tab

/**
 * @typedef {string | Promise<string>} Commands a list in JSON
 * @typedef {{ handle(event: string): Commands, receive(peer: string, message: string): Commands }} Election
 */

/**
 * @typedef {object} Owner
 * @property {boolean} isNew whether to open the room, and not to look for it
 * @property {number} [lastGeneration] what `remember` was last given for this code
 * @property {string} archive for startWorkerPython
 * @property {(arrival: string) => Election} createElection makes a PageElection of game/platform/browser/election.py
 * @property {(generation: number) => void} remember
 * @property {(text: string) => void} onProblem says why there is no host, or is given an empty string.
 * @property {(text: string) => void} onNotice
 * @property {(text: string) => void} onFailure after which the room is no use
 */

export class PeerRoom {
  isHost = false;
  hasRelay = false;
  #code;
  #owner;
  /** @type {Election | undefined} until this page has left */
  #election;
  #mesh;
  /** @type {Map<string, Relay>} by URL */
  #relays = new Map();
  /** @type {HostedRoom | undefined} this page's worker, if it is the host or the first heir */
  #hosted;
  /** @type {Link | undefined} to the host's worker */
  #link;
  /** @type {((data: Uint8Array) => void) | undefined} the game's end of that link */
  #onMessage;
  #linkHasAnswered = false;
  #heardLink = false;
  #tickedAt = 0;
  #timer = setInterval(() => this.#tick(), TICK);
  #leaving = new AbortController();

  /**
   * @param {string} code
   * @param {Owner} owner
   */
  constructor(code, owner) {
    this.#code = code;
    this.#owner = owner;
    const arrival = {
      code,
      relays: options.relays ?? defaultRelayUrls,
      own_id: selfId,
      version: `${options.version}`,
      is_new: owner.isNew,
      last_generation: owner.lastGeneration,
    };
    this.#election = owner.createElection(JSON.stringify(arrival));
    this.#mesh = new Mesh(code, this.#report, (peer, message) =>
      this.#carryOut(this.#election?.receive(peer, JSON.stringify(message ?? null))),
    );
    const { signal } = this.#leaving;
    document.addEventListener("visibilitychange", () => this.#tick(), { signal }); // A phone gives no later chance.
    addEventListener("pagehide", ({ persisted }) => persisted || this.#mesh.leave(), { signal });
  }

  /** Whether `connect` works now. */
  get isOpen() {
    return this.#linkHasAnswered;
  }

  /** Returns a connection like that of platform/rooms.mjs. It is closed from the start while there is no host. */
  connect() {
    const link = this.#linkHasAnswered ? this.#link : undefined;
    /** @type {Uint8Array[]} */
    const inbox = [];
    let waiting = 0;
    this.#onMessage = (data) => {
      waiting += data.length;
      if (waiting < MAX_INBOX) inbox.push(data);
      else link?.close();
    };
    return {
      isClosed: () => !link || link.closed,
      take() {
        waiting = 0;
        return inbox.splice(0);
      },
      /** @type {Link["send"]} */
      send: (data, reliable) => link?.send(data, reliable),
      close() {}, // The link outlasts the game's attempts to join.
    };
  }

  /** Waits a moment, so that the player's last message and a host's last checkpoint get out. */
  async leave() {
    clearInterval(this.#timer);
    this.#leaving.abort();
    for (const relay of this.#relays.values()) relay.close();
    await new Promise((resolve) => setTimeout(resolve, this.#link ? FAREWELL : 0));
    this.#election = undefined;
    this.#link?.close();
    this.#hosted?.close();
    await this.#mesh.leave();
  }

  #tick() {
    const heard = this.#heardLink;
    this.#heardLink = false;
    this.#tickedAt = performance.now();
    this.#report({ type: "Tick", heard_link: heard, hidden: document.hidden });
  }

  /** @param {object} event */
  #report = (event) => void this.#carryOut(this.#election?.handle(JSON.stringify(event)));

  /** @param {Commands | undefined} commands A page that is leaving only sends. */
  async #carryOut(commands) {
    for (const command of JSON.parse((await commands) ?? "[]")) {
      if (!this.#leaving.signal.aborted || command.type === "Send")
        this.#handlers[/** @type {PeerCommand["type"]} */ (command.type)]?.(/** @type {never} */ (command));
    }
  }

  /**
   * One for each command of game/net/election and game/net/signalling, as PageElection passes them on.
   * @type {{ [Type in PeerCommand["type"]]?: (command: Extract<PeerCommand, { type: Type }>) => void }}
   */
  #handlers = {
    Send: ({ peers, message }) => this.#mesh.send(peers, message),
    SendNotes: ({ peer, bundle }) => this.#mesh.send([peer], bundle),
    Deliver: ({ topic, text }) => this.#mesh.deliver(topic, text),
    HangUp: ({ peer }) => this.#mesh.hangUp(peer),
    OpenRelay: ({ url, topic }) => this.#relays.set(url, new Relay(url, topic, this.#report)),
    CloseRelay: ({ url }) => this.#relays.get(url)?.close(),
    Publish: ({ url, content }) => this.#relays.get(url)?.publish(content),
    PrepareRoom: () => this.#loadRoom(),
    OpenRoom: ({ handover }) => this.#loadRoom().open(this.#code, selfId, JSON.stringify(handover)),
    CloseRoom: () => {
      this.#hosted?.close();
      this.#hosted = undefined;
    },
    OpenLink: ({ host, stream }) => {
      if (host === selfId) this.#useLink(this.#hosted?.link(selfId));
      else this.#withChannels(host, stream, (channels) => this.#useLink(channelLink(channels)));
    },
    CloseLink: () => this.#useLink(undefined),
    Admit: ({ peer, stream }) => this.#withChannels(peer, stream, (channels) => this.#hosted?.admit(peer, channels)),
    Dismiss: ({ peer }) => this.#hosted?.dismiss(peer),
    Remember: ({ generation }) => this.#owner.remember(generation),
    ShowRole: ({ is_host, has_relay }) => {
      this.isHost = is_host;
      this.hasRelay = has_relay;
    },
    ShowProblem: ({ text }) => this.#owner.onProblem(text),
    Notify: ({ text }) => this.#owner.onNotice(text),
    Fail: ({ text }) => this.#owner.onFailure(text),
  };

  #loadRoom() {
    return (this.#hosted ??= new HostedRoom(this.#owner.archive, this.#report));
  }

  /**
   * @param {string} peer
   * @param {number} stream
   * @param {(channels: Channels) => void} use
   */
  #withChannels(peer, stream, use) {
    const connection = this.#mesh.connection(peer);
    let channels;
    try {
      channels = connection && createChannels(connection, stream);
    } catch {
      // The connection has closed, or the stream is in use. The guest's election will try again.
    }
    if (channels) use(channels);
  }

  /** @param {Link | undefined} link */
  #useLink(link) {
    this.#link?.close();
    this.#link = link;
    this.#onMessage = undefined;
    this.#linkHasAnswered = this.#heardLink = false;
    if (!link) return;
    link.onClose = () => {
      if (link === this.#link) this.#report({ type: "LinkClosed" });
    };
    link.onData = (data) => {
      this.#heardLink = true;
      if (!this.#linkHasAnswered) {
        this.#linkHasAnswered = true;
        this.#report({ type: "LinkOpened" });
      }
      if (data.length > HEARTBEAT.length) this.#onMessage?.(data);
      // A hidden tab's timer may run only once a minute, but the worker's heartbeats keep coming.
      if (document.hidden && performance.now() - this.#tickedAt > TICK) this.#tick();
    };
  }
}
