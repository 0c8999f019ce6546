// The replay viewer's controls. game/app/activities/replay.py does what they ask, and reports its state.

import { copyFrom, create, dataset, element, notify, onClicks, onEvents, setText, setUrlParams } from "../dom.mjs";
import { addLook, sticks } from "../input/keyboard-mouse.mjs";
import { releaseInput } from "../input/pointer-lock.mjs";
import { leave, whenLoaded } from "../menus/main-menu.mjs";
import { state } from "../menus/screens.mjs";
import { publicUrl, warningFor } from "../online/share-links.mjs";
import { LINK_PREFIX, saveReplayFile } from "./replay-list.mjs";
import { keepReplay } from "./replay-store.mjs";
import { startFilming } from "./video.mjs";

const FRAME_RATE = 60;
const CAMERA_NAMES = { chase: "Chase", eyes: "Their eyes", free: "Free camera" };
const LOOK_SCALE = 2.2, STICK_RADIUS = 60, STICK_AREA = 0.35; // as for the touch controls
const playhead = element("playhead");
let status = {}, stopFilming;
const drags = new Map(); // by pointer

const command = (name, value = 0) => whenLoaded((game) => game.replay_command(name, Number(value)));
const clock = (frame) => `${Math.floor(frame / FRAME_RATE / 60)}:${(frame / FRAME_RATE % 60).toFixed(1).padStart(4, "0")}`;
const markAt = (length) => ({ frame, is_catch: isCatch, text, color }) =>
  create("i", { className: isCatch ? "catch" : "", title: text, style: `left: ${100 * frame / length}%; color: ${color}` });

/** Handlers for the replay messages in game/ui/host_messages.py. */
export const replayHandlers = {
  savereplay: keepReplay,
  replayopened({ length, marks }) {
    endFilm();
    [status, playhead.max, dataset.doing] = [{}, length - 1, "replay"];
    element("marks").replaceChildren(...marks.map(markAt(length)));
    element("clip").hidden = true;
    setText("hint", "");
    releaseInput("watching");
    if (!location.hash.startsWith(LINK_PREFIX)) setUrlParams({ play: null, edit: null });
  },
  replaystatus(next) {
    if (status.filming && !next.filming) endFilm();
    if (next.playing && !next.filming) element("clip").hidden = true; // The clip goes with the playhead.
    if (`${next.clip}` !== `${status.clip}` && !element("clip").hidden) shareSoon();
    status = next;
    playhead.value = next.frame;
    element("viewer").inert = next.filming;
    setText("viewer-time", next.filming ? "Filming…" : clock(next.frame));
    setText("viewer-play", next.playing ? "Pause" : "Play");
    setText("viewer-speed", `${next.speed}×`);
    setText("viewer-camera", CAMERA_NAMES[next.camera]);
    setText("viewer-player", next.player);
  },
  cliplink({ code, first, end }) {
    element("clip-link").value = publicUrl() + LINK_PREFIX + code;
    setText("clip-span", `A link to ${clock(first)} – ${clock(end)}`);
    setText("clip-warning", warningFor(publicUrl()));
  },
};

function share() {
  element("clip-link").value = "";
  whenLoaded((game) => setText("clip-warning", game.attempt("share_clip")));
}

let shareTimer;
function shareSoon() {
  element("clip-link").value = ""; // so that the old one cannot be copied meanwhile
  clearTimeout(shareTimer);
  shareTimer = setTimeout(share, 250);
}

function endFilm() {
  stopFilming?.();
  stopFilming = undefined;
}

function film() {
  if (stopFilming) return;
  try {
    stopFilming = startFilming(element("canvas"));
    command("film");
  } catch (error) {
    notify(`This browser cannot record a video: ${error.message}`);
  }
}

onClicks({
  "viewer-leave": leave,
  "viewer-share"() {
    if ((element("clip").hidden = !element("clip").hidden)) return;
    command("pause");
    share();
  },
  "copy-clip": ({ target }) => copyFrom(element("clip-link"), target),
  "save-video": film,
  "save-replay": () => whenLoaded((game) => saveReplayFile(game.replay_bytes())),
});
element("viewer").addEventListener("click", ({ target: { dataset: button } }) => {
  if (button.command) command(button.command, button.value);
});
playhead.addEventListener("input", () => command("seek", playhead.value));
addEventListener("keydown", ({ code }) => code === "Escape" && state() === "watching" && !status.filming && leave());

// Dragging looks round. With the free camera, a finger at the left of the picture flies it.
element("canvas").addEventListener("pointerdown", ({ pointerId, pointerType, clientX: x, clientY: y }) => {
  const flies = status.camera === "free" && pointerType !== "mouse" && x < STICK_AREA * innerWidth;
  if (state() === "watching") drags.set(pointerId, { x, y, flies });
});
addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const drag = drags.get(pointerId);
  if (drag?.flies) sticks.splice(0, 2, (x - drag.x) / STICK_RADIUS, (y - drag.y) / STICK_RADIUS);
  else if (drag) addLook((x - drag.x) * LOOK_SCALE, (y - drag.y) * LOOK_SCALE), Object.assign(drag, { x, y });
});
onEvents(["pointerup", "pointercancel"], ({ pointerId }) => drags.delete(pointerId) && sticks.fill(0));
