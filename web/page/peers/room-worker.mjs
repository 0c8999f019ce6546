// The worker that runs a room in its own Python, at its own pace. hosted-room.mjs sends its messages.

import { startWorkerPython } from "../boot/python-loader.mjs";
import { channelLink, HEARTBEAT, portLink } from "./link.mjs";

/** @import { Link } from "./link.mjs" */

const TICK = 1000 / 60; // milliseconds
const MAX_CATCH_UP = 15; // ticks. After a longer stall, the missed ones are skipped.
const HOUSEKEEPING = 250; // milliseconds between heartbeats, and between looks at the handover

/**
 * @typedef {object} WorkerRoom that of game/platform/browser/room_worker.py
 * @property {() => void} tick
 * @property {(peer: string, link: Pick<Link, "send" | "close">) => void} connect
 * @property {(peer: string, data: Uint8Array) => void} receive
 * @property {(peer: string) => void} disconnect
 * @property {() => string | undefined} changed_handover
 */

/** @type {Map<string, Link>} by peer id */
const links = new Map();
/** @type {Set<Link>} those that have carried something since the last heartbeat */
const busy = new Set();
/** @type {Promise<{ WorkerRoom(code: string, ownPeer: string, handover: string): WorkerRoom }>} */
let loading;
/** @type {WorkerRoom} */
let room;

function run() {
  let due = performance.now();
  setInterval(() => {
    due = Math.max(due, performance.now() - MAX_CATCH_UP * TICK);
    for (const now = performance.now(); due <= now; due += TICK) room.tick();
  }, TICK / 4);
  setInterval(() => {
    for (const link of links.values()) if (!busy.has(link)) link.send(HEARTBEAT, false);
    busy.clear();
    const handover = room.changed_handover();
    if (handover) postMessage({ type: "RoomChanged", handover: JSON.parse(handover) });
  }, HOUSEKEEPING);
}

/** @type {Record<string, (message: any) => Promise<unknown> | void>} */
const handlers = {
  load({ archive }) {
    loading = startWorkerPython(archive, { without: ["pygame", "font"] }).then((python) =>
      python.pyimport("game.platform.browser.room_worker"),
    );
    return loading;
  },
  async open({ code, ownPeer, handover }) {
    room = (await loading).WorkerRoom(code, ownPeer, handover);
    run();
    postMessage({ type: "RoomOpened" });
  },
  link({ peer, channels, port }) {
    const link = channels ? channelLink(channels) : portLink(port);
    links.get(peer)?.close();
    links.set(peer, link);
    link.onData = (data) => room.receive(peer, data);
    link.onClose = () => {
      if (links.get(peer) !== link) return;
      links.delete(peer);
      room.disconnect(peer);
    };
    room.connect(peer, {
      send(data, reliable) {
        busy.add(link);
        link.send(data, reliable);
      },
      close: link.close,
    });
    link.send(HEARTBEAT, true); // This tells the other end that the link is open.
  },
  unlink: ({ peer }) => links.get(peer)?.close(),
};

// A transferred channel must get its handlers in the task in which it arrives, so no handler waits for another.
onmessage = ({ data }) => handlers[data.type](data)?.catch(reportError);
