// Decodes a model's textures with the browser's own decoders, which need far less memory than pygame's.

/** @typedef {{ file: Blob, width: number, height: number }} ImageOrder An image, and the size to decode it at. */
/** @typedef {{ data: Uint8Array | Uint8ClampedArray, width: number, height: number }} Pixels RGBA */

/**
 * Decodes one at a time, as each is whole in memory for a moment. A damaged one gives nothing.
 * @param {ImageOrder[]} orders
 */
export async function decodeImages(orders) {
  const decoded = [];
  for (const order of orders) decoded.push(await decode(order).catch(() => undefined));
  return decoded;
}

/**
 * @param {ImageOrder} order
 * @returns {Promise<Pixels>}
 */
function decode(order) {
  return order.file.type === "image/png" && "ImageDecoder" in self ? sampleRows(order) : drawOnCanvas(order);
}

/**
 * This keeps the colour of a transparent pixel, which shows on an opaque material. A canvas makes it black.
 * @param {ImageOrder} order
 */
async function sampleRows({ file, width, height }) {
  const decoder = new ImageDecoder({ data: file.stream(), type: file.type, colorSpaceConversion: "none" });
  const { image } = await decoder.decode().finally(() => decoder.close());
  try {
    const channels = [..."RGBA"].map((channel) => image.format?.indexOf(channel) ?? -1);
    const row = new Uint8Array(4 * image.codedWidth);
    const data = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y++) {
      const rect = { x: 0, y: Math.floor((y * image.codedHeight) / height), width: image.codedWidth, height: 1 };
      await image.copyTo(row, { rect });
      for (let x = 0; x < width; x++) {
        const from = 4 * Math.floor((x * image.codedWidth) / width);
        channels.forEach((at, channel) => (data[4 * (y * width + x) + channel] = at < 0 ? 255 : row[from + at]));
      }
    }
    return { data, width, height };
  } finally {
    image.close();
  }
}

/** @param {ImageOrder} order */
async function drawOnCanvas({ file, width, height }) {
  // Any other option makes Chromium copy the whole image. The importer smooths the result.
  const bitmap = await createImageBitmap(file, { resizeWidth: width, resizeHeight: height });
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d")
  );
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
