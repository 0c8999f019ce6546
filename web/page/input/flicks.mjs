// Tells a flick from a drag. A thumb that holds a button drags to aim, so only a quick move at the very end is a flick.

const WINDOW = 130; // milliseconds before the thumb lifts
const DISTANCE = 34; // CSS pixels that it must cover in that time

/** @typedef {{ time: number, x: number, y: number }} Sample */

/**
 * Returns the flick's direction and how far it went, if the path ends in one.
 * @param {Sample[]} path from the first touch
 * @param {number} liftedAt
 */
export function flickAtEndOf(path, liftedAt) {
  const end = /** @type {Sample} */ (path.at(-1));
  const start = path.findLast(({ time }) => time <= liftedAt - WINDOW) ?? path[0];
  const [x, y] = [end.x - start.x, end.y - start.y];
  if (Math.hypot(x, y) < DISTANCE) return undefined;
  return { x, y, way: Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down" };
}
