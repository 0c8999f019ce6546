// The facts about this browser and this site that the game asks for.

import serverPath from "./server.mjs"; // not bundled, so this path is from the site's root
import languages from "../languages.mjs";
import peerOptions from "../peer-options.mjs";
import publishedUrl from "../site.mjs";
import { addressLanguage, browserLanguage } from "./language.mjs";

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
  can_add_to_home_screen:
    "standalone" in navigator && navigator.maxTouchPoints > 0 && !navigator.standalone && window.top === window,
  can_fill_screen: Boolean(document.fullscreenEnabled) && !matchMedia("(display-mode: fullscreen)").matches,
  has_trackpad: navigator.userAgent.includes("CrOS"),
  languages,
  browser_language: browserLanguage,
  address_language: addressLanguage,
};
