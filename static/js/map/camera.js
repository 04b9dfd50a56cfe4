// Which part of the map the canvas shows. The map runs from 0 to 1 each way, and the canvas is measured in CSS pixels.

/** @typedef {{x: number, y: number}} Spot */

const MAX_ZOOM = 120;
// The share of the canvas that the whole map, or a group that is brought into view, takes up.
const FILL = 0.88;
const GROUP_FILL = 0.62;

/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  width = 1;
  height = 1;
  zoom = 1;
  centre = { x: 0.5, y: 0.5 };

  /** Where on the canvas a spot of the map is. Directions mean nothing, so the map may stretch. @param {Spot} spot */
  place({ x, y }) {
    const scale = FILL * this.zoom;
    return {
      x: this.width * (0.5 + (x - this.centre.x) * scale),
      y: this.height * (0.5 + (y - this.centre.y) * scale),
    };
  }

  /** @param {Spot} at On the canvas. */
  shows({ x, y }) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const scale = FILL * this.zoom;
    const [x, y] = [this.centre.x - dx / this.width / scale, this.centre.y - dy / this.height / scale];
    this.centre = { x: within(x, 0, 1), y: within(y, 0, 1) };
  }

  /** What is at (x, y) on the canvas stays there. @param {number} factor */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.zoom;
    this.zoom = within(before * factor, 1, MAX_ZOOM);
    const growth = this.zoom / before - 1;
    this.pan((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  /** Shows all of `spots`, around `centre` or else around their middle. Without any, it shows the whole map.
   * @param {Spot[]} spots @param {Spot} [centre] */
  frame(spots, centre) {
    const middle = (/** @type {number[]} */ values) =>
      values.length ? (Math.min(...values) + Math.max(...values)) / 2 : 0.5;
    const { x, y } = centre ?? { x: middle(spots.map((spot) => spot.x)), y: middle(spots.map((spot) => spot.y)) };
    const reach = Math.max(0.005, ...spots.flatMap((spot) => [Math.abs(spot.x - x), Math.abs(spot.y - y)]));
    this.centre = { x, y };
    this.zoom = spots.length ? within(GROUP_FILL / (2 * reach * FILL), 1, MAX_ZOOM) : 1;
  }
}
