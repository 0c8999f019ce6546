// game/site/build.py writes this module: the parts of the runtime, by name.

export interface Part {
  /** The pack's address, from the site's root. */
  file: string;
  size: number;
}

declare const manifest: {
  info: { abi_version: string; arch: "wasm32"; platform: string; python: string };
  parts: Record<string, Part>;
  /** The Python packages for writing bots, which are fetched when they are first wanted. */
  lab: Part;
  /** Those of game/site/patches that the build has made. */
  patches: string[];
};
export default manifest;
