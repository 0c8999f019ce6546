// game/site/peer_options.py gives this module.

declare const options: { enabled: boolean };
export default options;
