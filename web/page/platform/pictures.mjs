// Turns the game's pixels into images for the menus, and text into pixels for the game.

const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * Returns a JPEG as a data URL. The pixels' alpha means nothing.
 * @param {Uint8Array<ArrayBuffer>} pixels
 * @param {number} width
 * @param {number} height
 */
export function encodePicture(pixels, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
  return canvas.toDataURL("image/jpeg", 0.9);
}

/** @param {Uint8Array<ArrayBuffer>} jpeg The URL is short, so that a screen which has many stays small. */
export const pictureUrl = (jpeg) => URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));

/**
 * Draws text in the browser's fonts, for characters that the HUD's own font lacks.
 * @param {string} text
 * @param {number} size
 * @param {string} color
 */
export function rasteriseText(text, size, color) {
  const font = (context.font = `bold ${size}px ${getComputedStyle(document.body).fontFamily}`);
  const [width, height] = [Math.ceil(context.measureText(text).width) + 1, Math.ceil(1.25 * size)];
  Object.assign(context.canvas, { width, height }); // Resizing clears the canvas and resets its style.
  Object.assign(context, { font, fillStyle: color }).fillText(text, 0, size);
  return context.getImageData(0, 0, width, height);
}
