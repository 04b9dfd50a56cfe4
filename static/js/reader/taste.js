// The vote that a reader would give each title. generator/vnrank/recommend/picks/taste.py is the same rule, and
// explains its constants: change both together.

import { load } from "../core/data.js";
import { _ } from "../core/i18n.js";

/** @import { Entry } from "./list.js" */
/**
 * @typedef {object} Prediction One value for each position.
 * @property {Float64Array} vote Not yet kept within 1 to 10, so that it can still order the best.
 * @property {Float64Array} error The standard deviation of the real vote around it.
 * @property {Float64Array} chance Of a vote above the reader's mean.
 * @property {Int32Array} ids
 * @property {boolean} isPersonal Whether the list has enough votes for this to be worth showing.
 */

const NOISE_PRIOR_VOTES = 8;
const MEAN_PRIOR_VOTES = 2;
const RANGE_ERRORS = 1.2;
const LEAST_VOTES = 5;

/** @param {number[]} a @param {number[]} b */
function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Gauss-Jordan, which a positive definite matrix allows without pivoting. Overwrites `rows`. @param {number[][]} rows */
function invert(rows) {
  rows.forEach((pivotRow, k) => {
    const pivot = pivotRow[k];
    pivotRow[k] = 1;
    for (const j of pivotRow.keys()) pivotRow[j] /= pivot;
    for (const row of rows.filter((other) => other !== pivotRow)) {
      const factor = row[k];
      row[k] = 0;
      for (const j of row.keys()) row[j] -= factor * pivotRow[j];
    }
  });
  return rows;
}

/** A Bayesian regression, solved again once the reader's own noise is known.
 * @param {Map<number, Entry>} entries @returns {Promise<Prediction>} */
export async function predictVotes(entries) {
  const taste = await load("taste");
  /** @type {Int32Array} */
  const ids = taste.id;
  const size = taste.factors.length / ids.length;
  /** @param {number} position */
  const usual = (position) => taste.mean + taste.bias[position] / taste.units;
  /** What the reader's bias and factors multiply. @param {number} position */
  function features(position) {
    const values = [1];
    for (let i = position * size; i < (position + 1) * size; i++) values.push(taste.factors[i] / taste.units);
    return values;
  }

  const voted = [...ids.keys()].filter((position) => entries.get(ids[position])?.vote);
  const votes = voted.map((position) => (entries.get(ids[position])?.vote ?? 0) / 10);
  const x = voted.map(features);
  const y = voted.map((position, i) => votes[i] - usual(position));
  const prior = [taste.bias_precision, ...Array(size).fill(1)];
  const columns = prior.map((_precision, j) => x.map((row) => row[j]));
  const gram = columns.map((a) => columns.map((b) => dot(a, b)));
  const target = columns.map((column) => dot(column, y));

  /** @param {number} noise */
  function solve(noise) {
    const covariance = invert(gram.map((row, i) => row.map((value, j) => value / noise + (i === j ? prior[i] : 0))));
    const reader = covariance.map((row) => dot(row, target) / noise);
    const misses = x.map((row, i) => y[i] - dot(row, reader));
    const squares = dot(misses, misses) + dot(gram.flat(), covariance.flat());
    return { covariance, reader, noise: (squares + NOISE_PRIOR_VOTES * taste.noise) / (y.length + NOISE_PRIOR_VOTES) };
  }
  const { covariance, reader, noise } = solve(solve(taste.noise).noise);

  const ownMean =
    votes.reduce((sum, own) => sum + own, MEAN_PRIOR_VOTES * taste.mean) / (votes.length + MEAN_PRIOR_VOTES);
  const [vote, error, chance] = [0, 0, 0].map(() => new Float64Array(ids.length));
  for (const position of ids.keys()) {
    const own = features(position);
    const aboutReader = dot(
      own,
      covariance.map((row) => dot(row, own)),
    );
    vote[position] = usual(position) + dot(own, reader);
    error[position] = Math.sqrt(noise + aboutReader + (taste.doubt[position] / taste.units) ** 2);
    chance[position] = 1 / (1 + Math.exp((-1.7 * (vote[position] - ownMean)) / error[position]));
  }
  return { vote, error, chance, ids, isPersonal: votes.length >= LEAST_VOTES };
}

/** The vote, and the range that holds four votes in five. @param {Prediction} prediction @param {number} position */
export function predictionText({ vote, error }, position) {
  /** @param {number} value */
  const onScale = (value) => Math.min(10, Math.max(1, value));
  const [middle, reach] = [onScale(vote[position]), RANGE_ERRORS * error[position]];
  const [low, high] = [middle - reach, middle + reach].map((end) => onScale(end).toFixed(1));
  return _("Predicted vote %(vote)s (likely %(low)s–%(high)s)", { vote: middle.toFixed(1), low, high });
}

export const tooShortText = () =>
  _("This list is too short to predict votes: it needs %(count)s votes on ranked titles.", { count: LEAST_VOTES });
