// The facts about this browser and this site that the game asks for.

import serverPath from "./server.mjs"; // not bundled, so this path is from the site's root
import peerOptions from "../peer-options.mjs";
import publishedUrl from "../site.mjs";

// Every browser on iOS is Safari inside. An app on the Home Screen is exempt from its rule.
const isSafari = navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/** @type {import("../generated/types").Environment} */
export const environment = {
  page_url: location.origin + location.pathname,
  published_url: publishedUrl,
  server_url: serverPath && new URL(serverPath, location.href).href,
  allows_peers: peerOptions.enabled,
  has_webrtc: Boolean(window.RTCPeerConnection),
  is_secure: isSecureContext,
  is_framed: window.top !== window,
  can_share: Boolean(navigator.canShare?.({ url: location.href })),
  is_touch_first: matchMedia("(pointer: coarse)").matches,
  prefers_reduced_motion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  forgets_after_a_week: isSafari,
};
