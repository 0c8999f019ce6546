// The page's entry point: loads the game, then runs the frame loop.

/* global showFailure, showUnsupported -- default.tmpl defines them */

import { dataset, element, notify, onEvents } from "./dom.mjs";
import { Failure } from "./boot/download.mjs";
import { editorHandlers } from "./editor/editor.mjs";
import { takeInput } from "./input/keyboard-mouse.mjs";
import { rasteriseText } from "./output/text-rasteriser.mjs";
import { connect } from "./online/joining.mjs";
import { roomHandlers } from "./online/lobby.mjs";
import { openMenu } from "./menus/main-menu.mjs";
import { keepOffline } from "./boot/offline-cache.mjs";
import "./online/room-browser.mjs";
import "./menus/settings-screen.mjs";
import { pollGamepad } from "./input/gamepad.mjs";
import { device } from "./input/pointer-lock.mjs";
import { forgetPrepared } from "./boot/prepared-cache.mjs";
import { startPagePython } from "./boot/python-loader.mjs";
import { nextTask } from "./boot/next-task.mjs";
import { showResults } from "./menus/results.mjs";
import { showProgress, state } from "./menus/screens.mjs";
import { syncSettingsTo } from "./storage/settings.mjs";
import { storeProgress, syncProgressTo } from "./storage/progress.mjs";
import { initCareerScreens } from "./menus/career-screens.mjs";
import { replayHandlers } from "./replays/viewer.mjs";
import { playSound, prepareNextSound, updateMusic } from "./output/audio.mjs";
import "./input/touch.mjs";
import { initModelPicker } from "./models/model-picker.mjs";

const notice = ({ text }) => notify(text);
// Handlers for each message type in game/ui/host_messages.py, whose tag is its class's name in lower case.
const HANDLERS = {
  sound: playSound,
  notice,
  results: showResults,
  saveprogress: storeProgress,
  teaching: ({ on }) => document.body.classList.toggle("teaching", on),
  ...roomHandlers,
  ...editorHandlers,
  ...replayHandlers,
};
const IMPORT_FRAME_INTERVAL = 200; // milliseconds between frames while the importer needs the processor
const RUNTIME_SHARE = 0.7; // of the progress bar
const canvas = element("canvas");
const params = new URLSearchParams(location.search);

function fail(error) {
  forgetPrepared(); // If it is damaged, a reload then mends the fault.
  if (error instanceof Failure) return showFailure(error.message);
  const detail = `${error?.message ?? error}`.trim();
  showFailure(`The game stopped with an error. ${detail.split("\n").at(-1)}`, detail);
}

function fixedScale() {
  if (!params.has("scale")) return 0;
  const scale = Number(params.get("scale"));
  if (scale >= 0.1 && scale <= 2) return scale;
  throw new Failure(`The address has scale=${params.get("scale")}, but scale must be a number from 0.1 to 2.`);
}

/** `game` is the PageGame of game/host/browser.py, and `runtimeParts` are what it was loaded from. */
async function run(game, runtimeParts) {
  await initModelPicker(game);
  syncSettingsTo(game);
  syncProgressTo(game);
  initCareerScreens(game);
  openMenu(game, params);
  const drawFrame = game.frame_json.copy();
  const context = canvas.getContext("2d", { alpha: false });
  let lastFrameAt, cost = 0, buffer, image;

  /** The image is a view of Python's memory. It lasts until the frame's size changes, or that memory grows. */
  function present(width, height) {
    if (image?.width !== width || image.height !== height || !buffer.data.length) {
      const pixels = game.pixels();
      buffer?.release();
      buffer = pixels.getBuffer("u8clamped");
      pixels.destroy();
      image = new ImageData(buffer.data, width, height);
    }
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.putImageData(image, 0, 0);
  }

  function frame(now) {
    const startedAt = performance.now();
    const importing = dataset.modelDialog === "importing";
    if (importing && now - lastFrameAt < IMPORT_FRAME_INTERVAL) return requestAnimationFrame(frame);
    try {
      const [width, height, messages] = JSON.parse(drawFrame(JSON.stringify({
        width: canvas.clientWidth,
        height: canvas.clientHeight,
        density: devicePixelRatio,
        seconds: (now - (lastFrameAt ?? now)) / 1000,
        paused: importing || state() === "paused",
        waiting: state() === "invited",
        cost,
        device: state() === "playing" ? device() : "",
        ...takeInput(),
      })));
      present(width, height);
      for (const message of messages) HANDLERS[message.type](message, game);
      updateMusic(state() === "menu", game);
      prepareNextSound(game);
    } catch (error) {
      return fail(error);
    }
    lastFrameAt = now;
    cost = performance.now() - startedAt;
    if (!window.dodgeball) {
      performance.mark("first frame");
      keepOffline(runtimeParts);
    }
    window.dodgeball ??= { state: debugState };
    requestAnimationFrame(frame);
  }

  function debugState() {
    const snapshot = JSON.parse(game.state_json());
    snapshot.frame.ms = cost;
    return snapshot;
  }

  document.addEventListener("visibilitychange", () => (lastFrameAt = undefined)); // skips the time spent hidden
  requestAnimationFrame(frame);
}

async function start() {
  const lacking = ["WebAssembly", "DecompressionStream"].find((feature) => !window[feature]);
  if (lacking) return showUnsupported(lacking);
  const scale = fixedScale();
  const onProgress = (fraction, status) => showProgress(RUNTIME_SHARE * fraction, status);
  const { python, parts, finishLoading } = await startPagePython(dataset.archive, onProgress);
  const options = JSON.stringify(Object.fromEntries(params));
  let running;
  // The site has no asyncio, which takes long to import. This loop resumes `main` each time that it awaits, which
  // game/host/browser_start.py does after each step.
  for (const step of python.runPython(`sys.argv[1:] = [${JSON.stringify(options)}]; import main; main.main().__await__()`)) {
    const [name, fraction] = JSON.parse(step);
    performance.mark(name);
    showProgress(RUNTIME_SHARE + (1 - RUNTIME_SHARE) * fraction, "Loading the game…");
    if (name === "loaded") {
      finishLoading();
      python.registerJsModule("page", { scale, connect, letter: rasteriseText, run: (game) => void (running = run(game, parts)) });
    }
    await nextTask();
  }
  await running;
}

// By default, a dropped file would replace the page.
onEvents(["dragover", "drop"], (event) => event.preventDefault());
requestAnimationFrame(function poll(now) {
  pollGamepad(now);
  requestAnimationFrame(poll);
});
start().catch(async (error) => {
  // What is stored can be damaged in any way, so start once more without it.
  const mayBeDamage = !(error instanceof Failure) || error.cause;
  if (mayBeDamage && (await forgetPrepared())) location.reload();
  else fail(error);
});
