// Joins a room: on the site's server if it has one, and otherwise in another player's page.

import { dataset, notify, onClicks, setText, setUrlParams } from "../dom.mjs";
import { SITE_ROOT } from "../boot/download.mjs";
import { releaseInput, showPlayPrompt } from "../input/pointer-lock.mjs";
import { whenLoaded } from "../menus/main-menu.mjs";
import { open, show } from "../menus/screens.mjs";
import { deviceSecret, localValue, tabValue } from "../storage/browser-storage.mjs";
import { keepAwake } from "./wake-lock.mjs";
import { connect as connectToServer, server } from "./websocket.mjs";
import peerOptions from "../peer-options.mjs";

export const canPlayOnline = Boolean(server || peerOptions.enabled);
/** The PeerRoom that this page is in or is looking for. */
export let peerRoom;
let attempt; // the latest call of joinPeers, until it is cancelled. It has `entered` once the game has gone in.
let leaving; // The others must see this page go before it comes again.
let rooms; // the PageRooms of game/host/browser_rooms.py

export const connect = (room) => peerRoom?.connect() ?? connectToServer(room);

/** @param {string} typed a code, an invite link, "new" or "quick" */
export function join(typed, watch = false) {
  notify("");
  if (server) return whenLoaded((game) => joinServer(game, typed, watch));
  if (!peerOptions.enabled) return notify("This copy of the game was built without online play");
  if (!window.RTCPeerConnection) return notify("This browser has WebRTC turned off, and a room needs it. Try another");
  if (!window.isSecureContext) return notify("Without a server, rooms work only on an https page or on localhost");
  joinPeers(typed).catch((error) => showProblem(`The room could not be opened: ${error.message}. Reload the page.`));
}

/** @returns {{code: string, isNew: boolean} | {problem: string}} */
function readRequest(game, typed) {
  rooms ??= game.rooms();
  return JSON.parse(rooms.read_request(typed, Boolean(server)));
}

function joinServer(game, typed, watch) {
  const { code, problem } = readRequest(game, typed);
  if (problem) notify(problem);
  else enter(game, code, deviceSecret(), watch);
}

function enter(game, code, device, watch) {
  game.join_room(code, tabValue(`seat.${code}`) ?? "", device, watch);
  setText("hint", "Connecting…");
}

/** Each room gets its own secret, so that one room's host cannot pass for this browser in another. */
async function deviceSecretFor(code) {
  const secret = deviceSecret();
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${secret} ${code}`));
  return secret && new Uint32Array(digest, 0, 4).join("-");
}

/** A tab remembers the rooms that it has hosted, and the browser the last one, for when that tab is closed. */
function rememberHosting(code, generation) {
  tabValue(`hosted.${code}`, `${generation}`);
  localValue("hosted", `${code} ${generation}`);
}

function lastGeneration(code) {
  const [lastCode, generation] = (localValue("hosted") ?? "").split(" ");
  const stored = tabValue(`hosted.${code}`) ?? (lastCode === code ? generation : null);
  return stored === null ? null : Number(/^\d{1,6}$/.exec(stored));
}

function showProblem(text) {
  for (const id of ["connecting-problem", "room-problem"]) setText(id, text);
}

function showConnecting(title) {
  setText("connecting-title", title);
  show("connecting");
}

async function joinPeers(typed) {
  leavePeers();
  const own = (attempt = { entered: false });
  showConnecting(typed === "new" ? "Opening a room…" : "Looking for the room…");
  const [game, { PeerRoom }] = await Promise.all([new Promise(whenLoaded), import(new URL("peers.mjs", SITE_ROOT)), leaving]);
  const { code, isNew, problem } = readRequest(game, typed);
  const device = await deviceSecretFor(code);
  if (attempt !== own) return;
  if (problem) {
    cancel();
    open("online");
    return notify(problem);
  }
  keepAwake(true);
  peerRoom = new PeerRoom(code, {
    isNew,
    lastGeneration: lastGeneration(code),
    archive: dataset.archive,
    createElection: (arrival) => rooms.election(arrival),
    remember: (generation) => rememberHosting(code, generation),
    onProblem: showProblem,
    onNotice: notify,
    onFailure: (text) => dispatchEvent(new CustomEvent("roomfailure", { detail: text })),
    onOpen() {
      if (own.entered) return;
      own.entered = true;
      if (dataset.screen === "connecting" && dataset.state === "menu") enter(game, code, device, false);
      else leavePeers(); // The player has begun something else.
    },
  });
}

/** The game has given up on a room that has no host. The page goes back to waiting, and enters again if one comes. */
export function waitForHost(game) {
  attempt.entered = false;
  game.show_menu_background();
  dataset.doing = "";
  releaseInput("menu");
  showPlayPrompt("Play", "menu");
  showConnecting("Looking for the room…");
}

export function leavePeers() {
  if (peerRoom) leaving = peerRoom.leave();
  peerRoom = attempt = undefined;
  keepAwake(false);
  showProblem("");
}

function cancel() {
  leavePeers();
  if (window.dodgeball) whenLoaded((game) => game.show_menu_background()); // in case the game has begun to join
  setUrlParams({ room: null });
  setText("hint", "");
  show("home");
}

onClicks({ "connecting-cancel": cancel });
