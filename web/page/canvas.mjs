// The element that shows the game's picture.

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
