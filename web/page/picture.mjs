// Shows the game's pixels: the picture, and over it the HUD's layer while there is one.

import { canvas } from "./canvas.mjs";

/** @typedef {{ getBuffer(type: string): PixelBuffer, destroy(): void }} Pixels */
/** @typedef {{ data: Uint8ClampedArray<ArrayBuffer>, shape: number[], release(): void }} PixelBuffer */

class Layer {
  #element;
  #context;
  /** @type {{ size: number, buffer: PixelBuffer, image: ImageData } | undefined} */
  #view;

  /**
   * @param {HTMLCanvasElement} element
   * @param {boolean} alpha
   */
  constructor(element, alpha) {
    this.#element = element;
    this.#context = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d", { alpha }));
  }

  /**
   * The image is a view of Python's memory. It lasts until the layer's size changes, or that memory grows.
   * @param {number} size the width times 65,536, plus the height, or 0 if there is no such layer
   * @param {() => Pixels} getPixels
   * @param {[number, number, number, number][]} [areas] those that have changed, if not all has
   */
  show(size, getPixels, areas) {
    if (this.#element.hidden !== !size) this.#element.hidden = !size;
    const isNew = this.#view?.size !== size || !this.#view.buffer.data.length;
    if (isNew) {
      this.#view?.buffer.release();
      const pixels = size ? getPixels() : undefined;
      const buffer = pixels?.getBuffer("u8clamped");
      pixels?.destroy();
      this.#view = buffer && { size, buffer, image: new ImageData(buffer.data, size >> 16, size & 0xffff) };
    }
    if (!this.#view) return;
    const { image } = this.#view;
    const { width, height } = image;
    if (this.#element.width !== width || this.#element.height !== height)
      Object.assign(this.#element, { width, height });
    for (const area of isNew || !areas ? [[0, 0, width, height]] : areas) {
      this.#context.putImageData(image, 0, 0, area[0], area[1], area[2], area[3]);
    }
  }
}

export const picture = new Layer(canvas, false);
export const hud = new Layer(/** @type {HTMLCanvasElement} */ (document.getElementById("hud")), true);
