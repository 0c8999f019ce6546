// A game server answers for this module by itself, and a static site has what it was built with.

/** The server's URL, which may be relative. It is empty if there is none. */
declare const url: string;
export default url;
