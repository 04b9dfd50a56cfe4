// Finds room for the names and covers on the map, so that none lies on another.

/** @import { Spot } from "./camera.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const PADDING = 2;

/** @param {Box} box @param {Spot} spot */
export const holds = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @param {Spot} middle @param {number} width @param {number} height @returns {Box} */
export function boxAround({ x, y }, width, height) {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

export class Room {
  /** @param {number} width @param {number} height @param {Box[]} taken */
  constructor(width, height, taken) {
    this.whole = { left: 0, top: 0, right: width, bottom: height };
    this.taken = taken;
  }

  /** Takes the first of `choices` that is free and wholly on the canvas. @param {Box[]} choices */
  claim(choices) {
    const box = choices.find((choice) => this.#isFree(choice));
    if (box) this.taken.push(box);
    return box;
  }

  /** Takes a place for a text beside `owner`: where it costs least, and of equal places the one below.
   * @param {Box} owner @param {number} width @param {number} height @param {(box: Box) => number} costOf */
  claimBeside(owner, width, height, costOf) {
    const [x, y] = [(owner.left + owner.right) / 2, (owner.top + owner.bottom) / 2];
    // Above or below, a text may slide sideways to stay on the canvas.
    const inside = Math.min(this.whole.right - width / 2, Math.max(width / 2, x));
    const [gapX, gapY] = [width / 2 + PADDING + 1, height / 2 + PADDING + 1];
    const middles = [
      { x: inside, y: owner.bottom + gapY },
      { x: inside, y: owner.top - gapY },
      { x: owner.right + gapX, y },
      { x: owner.left - gapX, y },
    ];
    const free = middles.map((middle) => boxAround(middle, width, height)).filter((box) => this.#isFree(box));
    const costs = free.length > 1 ? free.map(costOf) : [0];
    return free.length ? this.claim([free[costs.indexOf(Math.min(...costs))]]) : undefined;
  }

  /** @param {Box} box */
  #isFree(box) {
    const isOnCanvas =
      box.left >= -0.5 && box.top >= 0 && box.right <= this.whole.right + 0.5 && box.bottom <= this.whole.bottom;
    const isApart = (/** @type {Box} */ other) =>
      box.right + PADDING <= other.left ||
      other.right + PADDING <= box.left ||
      box.bottom + PADDING <= other.top ||
      other.bottom + PADDING <= box.top;
    return isOnCanvas && this.taken.every(isApart);
  }
}
