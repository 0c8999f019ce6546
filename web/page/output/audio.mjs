// Plays the game's sounds, and music in the menus. A browser allows audio only after a click or a key press, and a
// gamepad may not count.

import { settings } from "../storage/settings.mjs";

/** @typedef {[samples: Float32Array<ArrayBuffer>, sampleRate: number]} Sound */
/** @typedef {{ sound(name: string): Sound, sound_names(): string[], music(): Sound }} Synthesiser */

const FADE = 0.25; // seconds, as a time constant
/** @type {Map<string, AudioBuffer>} */
const buffers = new Map();
/** @type {AudioContext | undefined} */
let context;
/** @type {AudioNode} */
let output;
/** @type {GainNode | undefined} */
let musicGain;
/** @type {string[] | undefined} */
let unprepared;
let musicLevel = 0;

/** @param {Sound} sound */
function toBuffer([samples, sampleRate]) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

function unlockAudio() {
  if (!window.AudioContext) return;
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = "playback"; // or else iOS's silent switch mutes the game
  if (!context) {
    context = new AudioContext({ latencyHint: "interactive" });
    output = new DynamicsCompressorNode(context, { threshold: -8 });
    output.connect(context.destination);
  }
  context.resume().then(
    () => document.body.classList.remove("muted"),
    () => {},
  );
}

/**
 * @param {string} name
 * @param {Synthesiser} game
 */
function bufferOf(name, game) {
  if (!buffers.has(name)) buffers.set(name, toBuffer(game.sound(name)));
  return buffers.get(name);
}

/**
 * Call this each frame. It synthesises the sounds ahead of need, since one can take a whole frame's time.
 * @param {Synthesiser} game
 */
export function prepareNextSound(game) {
  if (context?.state !== "running") return;
  unprepared ??= game.sound_names();
  const name = unprepared.shift();
  if (name) bufferOf(name, game);
}

/**
 * @param {{ name: string, gain: number, pan: number }} cue
 * @param {Synthesiser} game
 */
export function playSound({ name, gain, pan }, game) {
  document.body.classList.toggle("muted", context?.state === "suspended"); // shows the #muted message
  if (context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer: bufferOf(name, game) });
  source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(output);
  source.start();
}

/**
 * Call this each frame. The music is composed when it is first needed.
 * @param {boolean} inMenu
 * @param {Synthesiser} [game]
 */
export function updateMusic(inMenu, game) {
  const level = inMenu && context?.state === "running" ? settings.music_volume : 0;
  if (!context || level === musicLevel) return;
  if (!musicGain) {
    if (!game) return;
    const source = new AudioBufferSourceNode(context, { buffer: toBuffer(game.music()), loop: true });
    source.connect((musicGain = new GainNode(context, { gain: 0 }))).connect(context.destination);
    source.start();
  }
  musicGain.gain.setTargetAtTime((musicLevel = level), context.currentTime, FADE);
}

/** Gives the `tracks` of all that is played until `release` is called. */
export function tapSound() {
  unlockAudio();
  if (!context) return { tracks: [], release() {} };
  const tap = new MediaStreamAudioDestinationNode(context);
  const silence = new ConstantSourceNode(context, { offset: 0 }); // An idle track would hold the recording up.
  silence.connect(tap);
  silence.start();
  output.connect(tap);
  return { tracks: tap.stream.getAudioTracks(), release: () => (output.disconnect(tap), silence.stop()) };
}

// A hidden page draws no frames, so nothing else would stop the music.
document.addEventListener("visibilitychange", () => updateMusic(false));
for (const type of ["pointerup", "keydown", "gamepadconnected", "padpress"]) addEventListener(type, unlockAudio);
