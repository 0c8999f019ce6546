// The ways to a room: a WebSocket to the site's server, or else the code for peers, which is loaded when it is needed.

import { SITE_ROOT } from "../boot/download.mjs";
import { environment } from "./environment.mjs";

export const listRooms = async () => (await fetch(new URL("rooms", environment.server_url))).text();

export const loadPeers = () => import(new URL("peers.mjs", SITE_ROOT).href);

/**
 * game/net/client/connection.py polls the connection once a frame, and implements the protocol.
 * @param {string} room
 */
export function connectToServer(room) {
  const url = new URL(`ws?${new URLSearchParams({ room })}`, environment.server_url);
  url.protocol = url.protocol.replace("http", "ws");
  /** @type {Uint8Array<ArrayBuffer>[][]} */
  const [unsent, received] = [[], []];
  /** @type {WebSocket | undefined} */
  let socket;
  try {
    socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => unsent.splice(0).forEach((data) => socket?.send(data));
    socket.onmessage = ({ data }) => received.push(new Uint8Array(data));
  } catch {
    // An https page may not open a ws: socket. The connection is then closed from the start.
  }
  return {
    isClosed: () => !socket || socket.readyState > WebSocket.OPEN,
    take: () => received.splice(0),
    close: () => socket?.close(),
    /** @param {Uint8Array<ArrayBuffer>} data */
    send(data) {
      if (socket?.readyState === WebSocket.CONNECTING) unsent.push(data);
      else if (socket?.readyState === WebSocket.OPEN) socket.send(data);
    },
  };
}
