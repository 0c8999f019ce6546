// Records the canvas and the game's sound as a video, with the browser's own encoder.

import { canvas } from "../canvas.mjs";
import { tapSound } from "./audio.mjs";
import { download } from "./files.mjs";

// Chat programs are likeliest to play the first. Safari has only MP4, and Firefox only WebM.
const TYPES = ["video/mp4;codecs=avc1,mp4a.40.2", "video/webm;codecs=vp8,opus", "video/mp4"];
const BITS_PER_SECOND = 6e6;
/** @type {MediaRecorder | undefined} */
let recorder;

export function startFilming() {
  const mimeType = TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const sound = tapSound();
  const stream = new MediaStream([...canvas.captureStream().getVideoTracks(), ...sound.tracks]);
  recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  recorder.ondataavailable = ({ data }) => download(`dodgeball.${mimeType?.includes("mp4") ? "mp4" : "webm"}`, data);
  recorder.onstop = () => {
    sound.release();
    stream.getTracks().forEach((track) => track.stop());
  };
  requestAnimationFrame(() => recorder?.start()); // The next frame is the clip's first.
}

export function stopFilming() {
  recorder?.stop();
  recorder = undefined;
}
