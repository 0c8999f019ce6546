// Drops the false jumps that browsers report for a locked mouse, as when they put the hidden cursor back in the middle.
//
// A hand speeds up and slows down over several moves. So a move that is far faster than the steady ones before it is
// held back until the next. If that carries on with it, both were a flick. Otherwise it was a spike.

const STEADY_MOVES = 3;
const STEADY_TIME = 200; // The mouse is in motion after so many moves within so many milliseconds.
const MIN_SPIKE = 150;
const MIN_SPIKE_SPEED = 5; // counts, and counts per millisecond
const SPIKE_RATIO = 8; // how many times as fast as its neighbours a spike is
const FRAME = 16; // milliseconds. A browser adds up each frame's moves, so shorter intervals say nothing of speed.

/** @typedef {{ x: number, y: number, time: number, speed: number }} Move */

export class SpikeFilter {
  /** @type {Move[]} */
  #recent = []; // the latest moves that were let through
  /** @type {Move | undefined} */
  #suspect;

  /**
   * Takes a move in counts, and its time in milliseconds. Returns the motion that counts now, as [right, down].
   * @param {number} x
   * @param {number} y
   * @param {number} time
   * @returns {[right: number, down: number]}
   */
  filter(x, y, time) {
    if (!x && !y) return [0, 0];
    const suspect = this.#suspect;
    const before = suspect ?? this.#recent.at(-1);
    const move = { x, y, time, speed: Math.hypot(x, y) / Math.max(time - (before?.time ?? time), FRAME) };
    this.#suspect = undefined;
    if (suspect && carriesOn(move, suspect)) return this.#accept(suspect, move);
    if (!this.#standsOut(move)) return this.#accept(move);
    this.#suspect = move;
    return [0, 0];
  }

  /** @param {Move} move */
  #standsOut({ x, y, time, speed }) {
    const isInMotion = this.#recent.length === STEADY_MOVES && time - this.#recent[0].time < STEADY_TIME;
    const isLarge = Math.hypot(x, y) > MIN_SPIKE && speed > MIN_SPIKE_SPEED;
    return isInMotion && isLarge && this.#recent.every((each) => speed > SPIKE_RATIO * each.speed);
  }

  /**
   * @param {Move[]} moves
   * @returns {[right: number, down: number]}
   */
  #accept(...moves) {
    this.#recent = [...this.#recent, ...moves].slice(-STEADY_MOVES);
    return moves.reduce(([right, down], { x, y }) => [right + x, down + y], [0, 0]);
  }
}

/**
 * @param {Move} move
 * @param {Move} earlier
 */
function carriesOn(move, earlier) {
  const isSameWay = move.x * earlier.x + move.y * earlier.y > 0;
  return isSameWay && move.time - earlier.time < STEADY_TIME && SPIKE_RATIO * move.speed > earlier.speed;
}
