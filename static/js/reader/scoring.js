// Scores the titles for one reader. generator/vnrank/recommend/picks/scoring.py is the same rule, and explains its
// constants: change both together.

/** @typedef {{position: number, vote: number}} Opinion A vote from 1 to 10. */
/** @typedef {(position: number) => {other: Int32Array, root: Int32Array}} Weights A root is the signed square root of a weight. */

export const LOWEST_LIKED_VOTE = 6;
const LIKING_ORIGIN = 2;
const LEAST_INTEREST = 0.01;

/**
 * score(j) = (interest(j) + LEAST_INTEREST) × √chance(j), where interest is Σ over opinions of liking × weight, scaled so
 * that the best title has 1. `because` is the title that adds most to each one's interest, or -1 if it has none.
 * @param {Weights} weights @param {Opinion[]} opinions @param {Float64Array} chance
 */
export function scoreTitles(weights, opinions, chance) {
  const interest = new Float64Array(chance.length);
  const strongest = new Float64Array(chance.length);
  const because = new Int32Array(chance.length).fill(-1);
  for (const { position, vote } of opinions) {
    const liking = vote - (vote >= LOWEST_LIKED_VOTE ? LIKING_ORIGIN : LOWEST_LIKED_VOTE);
    const { other, root } = weights(position);
    other.forEach((title, slot) => {
      // A dislike times a negative weight would be a recommendation.
      if (liking < 0 && root[slot] < 0) return;
      const part = liking * root[slot] * Math.abs(root[slot]);
      interest[title] += part;
      if (part <= strongest[title]) return;
      strongest[title] = part;
      because[title] = position;
    });
  }
  for (const { position } of opinions) interest[position] = 0;
  const best = interest.reduce((most, value) => Math.max(most, value), 0) || 1;
  return {
    score: interest.map((value, title) => (Math.max(value, 0) / best + LEAST_INTEREST) * Math.sqrt(chance[title])),
    because: because.map((reason, title) => (interest[title] > 0 ? reason : -1)),
  };
}
