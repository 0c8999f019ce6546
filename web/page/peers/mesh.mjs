// The connections between the pages that have a room's code. Play needs only those to the host, but with the rest in
// place, another page can take over at once. Trystero makes them, and game/net/signalling carries its notes.

import { createTopicStrategy } from "@trystero-p2p/core";
import options from "../peer-options.mjs";

const APP = "dodgeball"; // the same for every copy of the site, so that a code works on any of them
const MAX_BYTES = 384 * 1024; // of a message
const MAX_PER_SECOND = 120; // messages from one peer, so that a flood never reaches Python

// Trystero leaves its rooms on this event, though the player may yet choose to stay. PeerRoom leaves on `pagehide`.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());

export class Mesh {
  #room;
  #action;
  /** @type {Map<string, (topic: string, text: string) => unknown>} Trystero's, by topic */
  #subscribers = new Map();
  /** @type {Map<string, number>} each peer's messages in this second */
  #counts = new Map();
  #timer = setInterval(() => this.#counts.clear(), 1000);

  /**
   * @param {string} code
   * @param {(event: object) => void} report is given events of game/net/election and game/net/signalling.
   * @param {(peer: string, message: unknown) => void} onMessage
   */
  constructor(code, report, onMessage) {
    const joinRoom = createTopicStrategy({
      init: () => this,
      subscribeTopic: (_, topic, subscriber) => {
        this.#subscribers.set(topic, subscriber);
        return () => this.#subscribers.delete(topic);
      },
      publishTopic(_, topic, text, { kind, selfTopic }) {
        if (kind === "signal") return report({ type: "Signalled", topic, text });
        report({ type: "Announced", room_topic: topic, own_topic: selfTopic, text });
        return { stopAnnouncing: true };
      },
    });
    const { stun, turn } = options;
    const config = {
      appId: APP,
      password: code,
      maxReceiveBytes: MAX_BYTES,
      ...(stun ? { rtcConfig: { iceServers: [...stun, ...turn] } } : { turnConfig: turn }),
      rtcPolyfill: class extends RTCPeerConnection {
        /** @param {RTCSessionDescriptionInit} description */
        setRemoteDescription(description) {
          report({ type: "Introduced" });
          return super.setRemoteDescription(description);
        }
      },
    };
    this.#room = joinRoom(config, code, { onJoinError: ({ peerId: peer }) => report({ type: "Unreachable", peer }) });
    this.#room.onPeerJoin = (peer) => report({ type: "Joined", peer });
    this.#room.onPeerLeave = (peer) => report({ type: "Parted", peer });
    this.#action = this.#room.makeAction("election");
    this.#action.onMessage = (message, { peerId: peer }) => {
      const count = (this.#counts.get(peer) ?? 0) + 1;
      this.#counts.set(peer, count);
      if (count > MAX_PER_SECOND) this.hangUp(peer);
      else onMessage(peer, message);
    };
  }

  /**
   * @param {string[]} peers
   * @param {import("@trystero-p2p/core").JsonValue} message
   */
  send(peers, message) {
    const target = peers.filter((peer) => this.connection(peer));
    if (target.length) this.#action.send(message, { target }).catch(() => {}); // Whoever has gone is reported as Parted.
  }

  /**
   * @param {string} topic
   * @param {string} text a note for Trystero
   */
  deliver(topic, text) {
    Promise.resolve(this.#subscribers.get(topic)?.(topic, text)).catch(console.warn);
  }

  /**
   * @param {string} peer
   * @returns {RTCPeerConnection | undefined}
   */
  connection(peer) {
    return this.#room.getPeers()[peer];
  }

  /** @param {string} peer */
  hangUp(peer) {
    this.connection(peer)?.close();
  }

  /** Trystero would keep the connections for another room, so they are closed here. */
  async leave() {
    clearInterval(this.#timer);
    const connections = Object.values(this.#room.getPeers());
    await this.#room.leave().catch(console.warn);
    for (const connection of connections) connection.close();
  }
}
