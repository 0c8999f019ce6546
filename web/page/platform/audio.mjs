// Plays the game's sounds and its music. A browser allows audio only after a click or a key press, and a pad may not count.

import { onScreen, screen } from "../application.mjs";

const FADE = 0.25; // seconds, as a time constant
const LEAD = 0.1; // seconds from now, at which a track can start exactly
/** @type {Map<string, AudioBuffer>} */
const buffers = new Map();
/** @type {{ context: AudioContext, output: AudioNode } | undefined} */
let audio;
/** @type {Map<string, { fader: GainNode, level: number }>} */
const tracks = new Map();

export function unlockAudio() {
  if (!window.AudioContext) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or else iOS's silent switch mutes the game
  if (!audio) {
    const context = new AudioContext({ latencyHint: "interactive" });
    audio = {
      context,
      output: new DynamicsCompressorNode(context, { threshold: -8 }),
    };
    audio.output.connect(context.destination);
  }
  audio.context.resume().then(
    () => document.body.classList.remove("muted"),
    () => {},
  );
}

export const isAudioRunning = () => audio?.context.state === "running";

/**
 * Call this only while the audio is running.
 * @param {string} name
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function addSound(name, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  buffers.set(name, buffer);
  return buffer;
}

/**
 * The same for a track of music. It loops from now on, in step with the others of its length, and is silent until a
 * screen names it.
 * @param {string} name
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function addTrack(name, samples, sampleRate) {
  if (!audio) return;
  const { context } = audio;
  const buffer = addSound(name, samples, sampleRate);
  const [source, fader] = [
    new AudioBufferSourceNode(context, { buffer, loop: true }),
    new GainNode(context, { gain: 0 }),
  ];
  source.connect(fader).connect(context.destination);
  const start = context.currentTime + LEAD;
  source.start(start, start % buffer.duration);
  tracks.set(name, { fader, level: 0 });
  updateMusic();
}

/**
 * @param {string} name
 * @param {number} gain
 * @param {number} pan
 */
export function playSound(name, gain, pan) {
  document.body.classList.toggle("muted", audio?.context.state === "suspended"); // shows the #muted message
  if (!audio || !isAudioRunning()) return;
  const { context, output } = audio;
  const source = new AudioBufferSourceNode(context, { buffer: buffers.get(name) });
  source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(output);
  source.start();
}

function updateMusic() {
  const shown = screen();
  for (const [name, track] of tracks) {
    const level = !document.hidden && shown?.music.includes(name) ? shown.music_volume : 0;
    if (level !== track.level) track.fader.gain.setTargetAtTime(level, track.fader.context.currentTime, FADE);
    track.level = level;
  }
}

/** Gives the `tracks` of all that is played until `release` is called. */
export function tapSound() {
  unlockAudio();
  if (!audio) return { tracks: [], release() {} };
  const { context, output } = audio;
  const tap = new MediaStreamAudioDestinationNode(context);
  const silence = new ConstantSourceNode(context, { offset: 0 }); // An idle track would hold the recording up.
  silence.connect(tap);
  silence.start();
  output.connect(tap);
  return {
    tracks: tap.stream.getAudioTracks(),
    release() {
      output.disconnect(tap);
      silence.stop();
    },
  };
}

onScreen(updateMusic);
document.addEventListener("visibilitychange", updateMusic);
for (const type of ["pointerup", "keydown", "gamepadconnected"]) addEventListener(type, unlockAudio);
