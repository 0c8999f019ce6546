// This page's part in a room that has no server. It reports what happens to the election in game/net/election, which
// decides everything, and carries out that one's commands.

import options from "../peer-options.mjs";
import { HostedRoom } from "./hosted-room.mjs";
import { channelLink, createChannels, HEARTBEAT } from "./link.mjs";
import { Mesh, selfId } from "./mesh.mjs";

const TICK = 250, FAREWELL = 600; // milliseconds
const MAX_INBOX = 4 * 1024 * 1024; // bytes that may wait for the game, as they do in a hidden tab

/**
 * @typedef {object} Owner
 * @property {boolean} isNew whether to open the room, and not to look for it
 * @property {number | null} lastGeneration what `remember` was last given for this code
 * @property {string} archive for startWorkerPython
 * @property {(arrival: string) => object} createElection makes a PageElection of game/platform/browser/election.py
 * @property {(generation: number) => void} remember
 * @property {(text: string) => void} onProblem says why there is no host, or is given an empty string.
 * @property {(text: string) => void} onNotice
 * @property {(text: string) => void} onFailure after which the room is no use
 */

export class PeerRoom {
  isHost = false;
  #code;
  #owner;
  #election; // until this page leaves
  #mesh;
  #link; // to the host's worker. It is open once `#link.answered` is set.
  #heardLink = false;
  #hosted; // this page's worker, if it is the host or the first heir
  #timer = setInterval(() => this.#tick(), TICK);
  #listeners = new AbortController();

  /**
   * @param {string} code
   * @param {Owner} owner
   */
  constructor(code, owner) {
    [this.#code, this.#owner] = [code, owner];
    this.#election = owner.createElection(JSON.stringify({
      code,
      own_id: selfId,
      version: `${options.version}`,
      is_new: owner.isNew,
      last_generation: owner.lastGeneration,
    }));
    this.#mesh = new Mesh(
      code,
      (event) => this.#report(event),
      (peer, message) => this.#carryOut(this.#election?.receive(peer, JSON.stringify(message ?? null))),
    );
    const { signal } = this.#listeners;
    document.addEventListener("visibilitychange", () => this.#tick(), { signal }); // A phone gives no later chance.
    addEventListener("pagehide", ({ persisted }) => persisted || this.#mesh.leave(), { signal });
  }

  get hasRelay() {
    return this.#mesh.introductions.hasRelay;
  }

  /** Whether `connect` works now. */
  get isOpen() {
    return Boolean(this.#link?.answered);
  }

  /** Returns a connection like that of platform/rooms.mjs. It is closed from the start while there is no host. */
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
  async leave() {
    clearInterval(this.#timer);
    this.#listeners.abort();
    this.#owner = undefined;
    await new Promise((resolve) => setTimeout(resolve, this.#link ? FAREWELL : 0));
    this.#election = undefined;
    this.#link?.close();
    this.#hosted?.close();
    await this.#mesh.leave();
  }

  #tick() {
    const heard = this.#heardLink;
    this.#heardLink = false;
    this.#report({ type: "Tick", has_relay: this.hasRelay, heard_link: heard, hidden: document.hidden });
  }

  #report(event) {
    this.#carryOut(this.#election?.handle(JSON.stringify(event)));
  }

  /** @param {string | Promise<string> | undefined} commands a list in JSON. A page that is leaving only sends. */
  async #carryOut(commands) {
    for (const command of JSON.parse((await commands) ?? "[]")) {
      if (this.#owner || command.type === "Send") this.#handlers[command.type](command);
    }
  }

  // One for each command in game/net/election/commands.py, as game/platform/browser/election.py passes them on.
  #handlers = {
    Send: ({ peers, message }) => this.#mesh.send(peers, message),
    HangUp: ({ peer }) => this.#mesh.hangUp(peer),
    UseRelays: (use) => {
      this.isHost = use.hosting;
      this.#mesh.introductions.useRelays(use);
    },
    Call: ({ through }) => this.#mesh.introductions.call(through),
    PrepareRoom: () => this.#loadRoom(),
    OpenRoom: ({ handover }) => this.#loadRoom().open(this.#code, selfId, JSON.stringify(handover)),
    CloseRoom: () => (this.#hosted = void this.#hosted.close()),
    OpenLink: ({ host, stream }) => {
      if (host === selfId) this.#useLink(this.#hosted.link(selfId));
      else this.#withChannels(host, stream, (channels) => this.#useLink(channelLink(channels)));
    },
    CloseLink: () => this.#useLink(undefined),
    Admit: ({ peer, stream }) => this.#withChannels(peer, stream, (channels) => this.#hosted.admit(peer, channels)),
    Dismiss: ({ peer }) => this.#hosted.dismiss(peer),
    Remember: ({ generation }) => this.#owner.remember(generation),
    ShowProblem: ({ text }) => this.#owner.onProblem(text),
    Notify: ({ text }) => this.#owner.onNotice(text),
  };

  #loadRoom() {
    return (this.#hosted ??= new HostedRoom(this.#owner.archive, {
      opened: () => this.#report({ type: "RoomOpened" }),
      changed: (handover) => this.#report({ type: "RoomChanged", handover: JSON.parse(handover) }),
      failed: (text) => this.#owner?.onFailure(text),
    }));
  }

  #withChannels(peer, stream, use) {
    let channels;
    try {
      channels = createChannels(this.#mesh.connection(peer), stream);
    } catch { // The connection has closed, or the stream is in use. The guest's election will try again.
      return;
    }
    use(channels);
  }

  #useLink(link) {
    this.#link?.close();
    [this.#link, this.#heardLink] = [link, false];
    if (!link) return;
    link.onClose = () => link === this.#link && this.#report({ type: "LinkClosed" });
    link.onData = (data) => {
      this.#heardLink = true;
      if (!link.answered) {
        link.answered = true;
        this.#report({ type: "LinkOpened" });
      }
      if (data.length > HEARTBEAT.length) link.onMessage?.(data);
    };
  }
}
