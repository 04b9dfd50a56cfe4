// Orders the titles for one reader. generator/vnrank/recommend/picks/scoring.py is the same rule: change both together.
// Scores are sums of whole numbers, and the rest uses only operations that IEEE 754 rounds exactly,
// so Python and every browser give the same order.

export const LOWEST_LIKED_VOTE = 60; // "decent" on VNDB's scale
const UNVOTED_AS = 80;
const LIKING_ORIGIN = 20; // a 10 pulls twice as hard as a 6
const NICHE_ROOTS = 4; // the niche control has 2⁴ steps

/**
 * score(j) = Σ over entries i of liking(i) × weight(i, j), divided by votes(j)^niche if it is positive.
 * Equal scores, as of all the titles without evidence, go by vote count and then by index.
 *
 * @param {{other: Uint16Array, weight: Int8Array, width: number, votes: ArrayLike<number>}} model
 *   `other` and `weight` hold `width` slots a title; a stored weight is the signed square root of the real one.
 * @param {{index: number, vote: ?number}[]} entries
 *   A vote is 10 to 100, or null, which counts as liked. Of two entries for one title the later counts.
 * @param {number} niche From 0 to 1, which favours little-known titles.
 * @returns {{order: number[], because: Int32Array}} Every title that is not among the entries, best first; and for
 *   each title index, the liked title that adds most to its score, or -1 if the score is not positive.
 */
export function scoreTitles({ other, weight, width, votes }, entries, niche = 0) {
  const likings = new Map(entries.map(({ index, vote }) => [index, likingOf(vote ?? UNVOTED_AS)]));
  const score = new Float64Array(votes.length);
  const strongest = new Float64Array(votes.length);
  const because = new Int32Array(votes.length).fill(-1);

  for (const [index, liking] of [...likings].sort(([a], [b]) => a - b)) {
    for (let slot = index * width; slot < (index + 1) * width; slot++) {
      const root = weight[slot];
      // A dislike times a negative weight would be a recommendation.
      if (liking < 0 && root < 0) continue;
      const part = liking * root * Math.abs(root);
      const title = other[slot];
      score[title] += part;
      if (part > strongest[title]) {
        strongest[title] = part;
        because[title] = index;
      }
    }
  }

  const order = [];
  for (let title = 0; title < votes.length; title++) {
    if (score[title] > 0) score[title] /= power(Math.max(votes[title], 1), niche);
    else because[title] = -1;
    if (!likings.has(title)) order.push(title);
  }
  order.sort((a, b) => score[b] - score[a] || votes[b] - votes[a] || a - b);
  return { order, because };
}

function likingOf(vote) {
  return vote - (vote >= LOWEST_LIKED_VOTE ? LIKING_ORIGIN : LOWEST_LIKED_VOTE);
}

// By square roots and products, since Math.pow differs between platforms in its last bit.
function power(base, exponent) {
  let root = base;
  for (let i = 0; i < NICHE_ROOTS; i++) root = Math.sqrt(root);
  let result = 1;
  for (let i = Math.floor(exponent * 2 ** NICHE_ROOTS + 0.5); i > 0; i--) result *= root;
  return result;
}
