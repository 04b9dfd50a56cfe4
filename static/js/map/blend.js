// "Like A, less B, more C": arithmetic on the titles' vectors.

import { load } from "../core/data.js";

/** @import { Point } from "./painter.js" */

const BLENDED = 10;

/** The titles nearest, by cosine, to the signed sum of the terms' vectors.
 * @param {Point[]} points Those to choose from. @param {{point: Point, sign: number}[]} terms @param {number} count Of all titles. */
export async function blend(points, terms, count) {
  const { vectors } = await load("vectors");
  const size = vectors.length / count;
  const vectorOf = (/** @type {Point} */ { position }) => vectors.subarray(position * size, (position + 1) * size);
  const target = new Int32Array(size);
  for (const { point, sign } of terms) for (const [i, value] of vectorOf(point).entries()) target[i] += sign * value;

  /** @param {Int32Array} vector */
  const closeness = (vector) => vector.reduce((sum, value, i) => sum + value * target[i], 0) / Math.hypot(...vector);
  return points
    .filter((point) => !terms.some((term) => term.point === point))
    .map((point) => ({ point, value: closeness(vectorOf(point)) }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value)
    .slice(0, BLENDED)
    .map(({ point }) => point);
}
