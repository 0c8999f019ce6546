// Asks the game for each frame, and shows its pixels.

import { callGame, screen } from "./application.mjs";
import { canvas } from "./canvas.mjs";
import { device } from "./input/device.mjs";
import { takeInput } from "./input/keyboard-mouse.mjs";
import { notches } from "./input/notches.mjs";
import { hud, picture } from "./picture.mjs";

/** @import { Input } from "./generated/types" */
/** @import { Pixels } from "./picture.mjs" */

/**
 * The Page of game/platform/browser/page.py.
 * @typedef {object} Game
 * @property {(action: string) => string | undefined} dispatch
 * @property {((input: string) => string | undefined) & { copy(): (input: string) => string | undefined }} frame
 * @property {() => Pixels} pixels
 * @property {() => Pixels} hud_pixels
 * @property {() => string} state
 * @property {number} picture_size the width times 65,536, plus the height, or 0 if the frame is as it was
 * @property {number} hud_size the same, or 0 if the HUD is in the picture
 * @property {string} hud_changes JSON
 */

const IMPORT_FRAME_INTERVAL = 200; // milliseconds between frames while the model importer needs the processor

/**
 * @param {Game} game
 * @param {() => void} onFirstFrame
 */
export function runFrames(game, onFirstFrame) {
  const runFrame = game.frame.copy();
  /** @type {number | undefined} */
  let lastFrameAt;
  let cost = 0;

  function present() {
    if (!game.picture_size) return;
    picture.show(game.picture_size, () => game.pixels());
    hud.show(game.hud_size, () => game.hud_pixels(), JSON.parse(game.hud_changes));
  }

  /** @param {number} now */
  function frame(now) {
    const [startedAt, elapsed] = [performance.now(), now - (lastFrameAt ?? now)];
    const interval = screen()?.menu?.type === "importing" ? IMPORT_FRAME_INTERVAL : (screen()?.frame_interval ?? 0);
    if (lastFrameAt && elapsed < interval) return void requestAnimationFrame(frame);
    /** @type {Omit<Input, "paused" | "waiting">} */
    const input = {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      density: devicePixelRatio,
      notches: notches(),
      seconds: elapsed / 1000,
      cost,
      device: device(),
      ...takeInput(),
    };
    callGame(() => {
      const json = runFrame(JSON.stringify(input));
      present();
      if (!window.dodgeball) onFirstFrame();
      window.dodgeball ??= { state };
      requestAnimationFrame(frame); // After an error there are no more.
      return json;
    });
    [lastFrameAt, cost] = [now, performance.now() - startedAt];
  }

  function state() {
    const snapshot = JSON.parse(game.state());
    snapshot.frame.ms = cost;
    return snapshot;
  }

  document.addEventListener("visibilitychange", () => (lastFrameAt = undefined)); // skips the time spent hidden
  requestAnimationFrame(frame);
}
