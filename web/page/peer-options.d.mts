// The build makes this module from PeerOptions in game/site/peer_options.py.

declare const options: {
  enabled: boolean;
  relays: string[] | null;
  stun: RTCIceServer[] | null;
  turn: RTCIceServer[];
  version: number;
};
export default options;
