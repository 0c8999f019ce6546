// A link carries a room's messages between one player and the room's worker, reliably or not.

const MAX_UNSENT_UNRELIABLE = 16 * 1024; // bytes
const MAX_UNSENT_RELIABLE = 2 * 1024 * 1024;

/** The worker sends this on a link that is otherwise quiet. It is shorter than any of the game's messages. */
export const HEARTBEAT = new Uint8Array(1);

/**
 * @typedef {[reliable: RTCDataChannel, unreliable: RTCDataChannel]} Channels
 * @typedef {(data: Uint8Array<ArrayBuffer>, reliable: boolean) => void} Carry
 */

/**
 * @typedef {object} Link Its user sets `onData` and `onClose`.
 * @property {boolean} closed
 * @property {Carry} send
 * @property {() => void} close first sends what is waiting.
 * @property {Carry} onData
 * @property {() => void} onClose
 */

/**
 * @param {RTCPeerConnection} connection
 * @param {number} id Both ends give the same, and the link takes that stream and the next.
 * @returns {Channels}
 */
export const createChannels = (connection, id) => [
  connection.createDataChannel("reliable", { negotiated: true, id }),
  connection.createDataChannel("unreliable", { negotiated: true, id: id + 1, ordered: false, maxRetransmits: 0 }),
];

/**
 * @param {Carry} send
 * @param {() => void} close
 */
function createLink(send, close) {
  /** @type {Link} */
  const link = {
    closed: false,
    onData() {},
    onClose() {},
    send(data, reliable) {
      if (!link.closed) send(data, reliable);
    },
    close() {
      if (link.closed) return;
      link.closed = true;
      close();
      queueMicrotask(() => link.onClose()); // Whoever closes it may be in the middle of a call from Python.
    },
  };
  return link;
}

/**
 * A slow reader loses unreliable messages, and in the end its link.
 * @param {Channels} channels
 */
export function channelLink(channels) {
  const [reliable, unreliable] = channels;
  /** @type {Uint8Array<ArrayBuffer>[]} reliable messages from before the channel opened */
  const early = [];
  const link = createLink(send, () => channels.forEach((channel) => channel.close()));

  /** @type {Carry} */
  function send(data, isReliable) {
    const [channel, limit] = isReliable ? [reliable, MAX_UNSENT_RELIABLE] : [unreliable, MAX_UNSENT_UNRELIABLE];
    try {
      if (isReliable && channel.readyState === "connecting") early.push(data);
      else if (channel.bufferedAmount < limit) channel.send(data);
      else if (isReliable) link.close();
    } catch {
      if (isReliable) link.close();
    }
  }

  for (const channel of channels) {
    channel.binaryType = "arraybuffer";
    channel.onmessage = ({ data }) => {
      if (!(data instanceof ArrayBuffer)) link.close();
      else if (!link.closed) link.onData(new Uint8Array(data), channel === reliable);
    };
  }
  reliable.onopen = () => early.splice(0).forEach((data) => send(data, true));
  reliable.onclose = link.close;
  return link;
}

/**
 * A link between the page and its own worker.
 * @param {MessagePort} port
 */
export function portLink(port) {
  const link = createLink(
    (data, reliable) => port.postMessage({ data, reliable }),
    () => {
      port.postMessage(null);
      port.close();
    },
  );
  port.onmessage = ({ data: message }) => (message ? link.onData(message.data, message.reliable) : link.close());
  return link;
}

/**
 * Passes whatever arrives on either link to the other.
 * @param {Link} first
 * @param {Link} second
 */
export function splice(first, second) {
  Object.assign(first, { onData: second.send, onClose: second.close });
  Object.assign(second, { onData: first.send, onClose: first.close });
}
