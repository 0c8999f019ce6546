// The connections between the pages that have a room's code. Play needs only those to the host, but with the rest in
// place, another page can take over at once.

import { defaultRelayUrls, selfId } from "@trystero-p2p/nostr";
import options from "../peer-options.mjs";
import { Introductions } from "./introductions.mjs";

const APP = "dodgeball"; // the same for every copy of the site, so that a code works on any of them
const MAX_BYTES = 384 * 1024; // of a message
const MAX_PER_SECOND = 120; // messages from one peer

export { selfId };

// Trystero leaves its rooms on this event, though the player may yet choose to stay. PeerRoom leaves on `pagehide`.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());

export class Mesh {
  /** @type {Introductions} */
  introductions;
  #room;
  #election;
  #counts = new Map(); // each peer's messages in this second
  #timer = setInterval(() => this.#counts.clear(), 1000);

  /**
   * @param {string} code
   * @param {(event: object) => void} onEvent is given events of game/net/election/events.py.
   * @param {(peer: string, message: unknown) => void} onMessage
   */
  constructor(code, onEvent, onMessage) {
    this.introductions = new Introductions(
      options.relays ?? defaultRelayUrls,
      (peer, notes) => this.#send(introduction, [peer], notes),
      () => Object.keys(this.#room.getPeers()),
    );
    this.#room = this.introductions.joinRoom({
      appId: APP,
      password: code,
      maxReceiveBytes: MAX_BYTES,
      ...(options.stun ? { rtcConfig: { iceServers: [...options.stun, ...options.turn] } } : { turnConfig: options.turn }),
      rtcPolyfill: class extends RTCPeerConnection {
        setRemoteDescription(description) {
          onEvent({ type: "Introduced" });
          return super.setRemoteDescription(description);
        }
      },
    }, code, { onJoinError: ({ peerId: peer }) => onEvent({ type: "Unreachable", peer }) });
    const introduction = this.#listen("introduction", (peer, notes) => this.introductions.receive(notes, peer));
    this.#election = this.#listen("election", onMessage);
    this.#room.onPeerJoin = (peer) => onEvent({ type: "Joined", peer });
    this.#room.onPeerLeave = (peer) => onEvent({ type: "Parted", peer });
  }

  /** @param {string[]} peers */
  send(peers, message) {
    this.#send(this.#election, peers, message);
  }

  /** @returns {RTCPeerConnection | undefined} */
  connection(peer) {
    return this.#room.getPeers()[peer];
  }

  hangUp(peer) {
    this.connection(peer)?.close();
  }

  /** Trystero would keep the connections for another room, so they are closed here. */
  async leave() {
    clearInterval(this.#timer);
    this.introductions.useRelays({ listening: false, hosting: false });
    const connections = Object.values(this.#room.getPeers());
    await this.#room.leave().catch(console.warn);
    for (const connection of connections) connection.close();
  }

  #listen(name, onMessage) {
    const action = this.#room.makeAction(name);
    action.onMessage = (message, { peerId: peer }) => {
      this.#counts.set(peer, (this.#counts.get(peer) ?? 0) + 1);
      if (this.#counts.get(peer) > MAX_PER_SECOND) this.hangUp(peer);
      else onMessage(peer, message);
    };
    return action;
  }

  #send(action, peers, message) {
    const target = peers.filter((peer) => this.connection(peer));
    if (target.length) action.send(message, { target }).catch(() => {}); // A peer that has gone is reported as Parted.
  }
}
