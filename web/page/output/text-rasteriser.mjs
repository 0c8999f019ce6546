// Draws text in the browser's fonts, for characters that the HUD's own font lacks.

const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * Returns the text as an ImageData.
 * @param {string} text
 * @param {number} size
 * @param {number} red
 * @param {number} green
 * @param {number} blue
 */
export function rasteriseText(text, size, red, green, blue) {
  const font = (context.font = `bold ${size}px ${getComputedStyle(document.body).fontFamily}`);
  const width = Math.ceil(context.measureText(text).width) + 1,
    height = Math.ceil(1.25 * size);
  Object.assign(context.canvas, { width, height }); // Resizing clears the canvas and resets its style.
  Object.assign(context, { font, fillStyle: `rgb(${red} ${green} ${blue})` }).fillText(text, 0, size);
  return context.getImageData(0, 0, width, height);
}
