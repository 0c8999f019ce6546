// Asks the game for each frame, and shows its pixels.

import { callGame, screen } from "./application.mjs";
import { canvas } from "./canvas.mjs";
import { device } from "./input/device.mjs";
import { takeInput } from "./input/keyboard-mouse.mjs";

/** @import { Input } from "./generated/types" */

/**
 * The Page of game/platform/browser/page.py.
 * @typedef {object} Game
 * @property {(action: string) => string | undefined} dispatch
 * @property {((input: string) => string | undefined) & { copy(): (input: string) => string | undefined }} frame
 * @property {() => { getBuffer(type: string): PixelBuffer, destroy(): void }} pixels
 * @property {() => string} state
 * @property {number} picture_size the width times 65,536, plus the height
 */
/** @typedef {{ data: Uint8ClampedArray<ArrayBuffer>, shape: number[], release(): void }} PixelBuffer */

const IMPORT_FRAME_INTERVAL = 200; // milliseconds between frames while the model importer needs the processor

/**
 * @param {Game} game
 * @param {() => void} onFirstFrame
 */
export function runFrames(game, onFirstFrame) {
  const runFrame = game.frame.copy();
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  /** @type {number | undefined} */
  let lastFrameAt;
  /** @type {{ size: number, buffer: PixelBuffer, image: ImageData } | undefined} */
  let view;
  let cost = 0;

  /** The image is a view of Python's memory. It lasts until the frame's size changes, or that memory grows. */
  function present() {
    const size = game.picture_size;
    if (view?.size !== size || !view.buffer.data.length) {
      const pixels = game.pixels();
      view?.buffer.release();
      const buffer = pixels.getBuffer("u8clamped");
      pixels.destroy();
      view = { size, buffer, image: new ImageData(buffer.data, size >> 16, size & 0xffff) };
    }
    const { width, height } = view.image;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.putImageData(view.image, 0, 0);
  }

  /** @param {number} now */
  function frame(now) {
    const [startedAt, elapsed] = [performance.now(), now - (lastFrameAt ?? now)];
    if (lastFrameAt && elapsed < IMPORT_FRAME_INTERVAL && screen()?.menu?.type === "importing") {
      return void requestAnimationFrame(frame);
    }
    /** @type {Omit<Input, "paused" | "waiting">} */
    const input = {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      density: devicePixelRatio,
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
