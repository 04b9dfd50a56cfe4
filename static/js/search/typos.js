// Finds the words that a mistyped one may have been meant for.

const LEAST_LENGTH = 4;
const LENGTH_FOR_TWO_SLIPS = 8;

/**
 * The first few of `vocabulary` that are nearest to `word`. A word that is still being typed may match a beginning.
 * @param {string} word @param {string[]} vocabulary The likeliest first. @param {boolean} isUnfinished @param {number} limit
 */
export function corrections(word, vocabulary, isUnfinished, limit) {
  if (word.length < LEAST_LENGTH || /\d/.test(word)) return [];
  const allowed = word.length >= LENGTH_FOR_TWO_SLIPS ? 2 : 1;
  /** @type {Set<string>[]} */
  const bySlips = [new Set(), new Set(), new Set()];
  for (const known of vocabulary) {
    // Hardly anyone gets both of the first two letters wrong, and this spares most of the work.
    if (known[0] !== word[0] && known[1] !== word[1] && known[0] !== word[1] && known[1] !== word[0]) continue;
    const isLonger = known.length > word.length + allowed;
    if (known.length < word.length - allowed || (isLonger && !isUnfinished)) continue;
    const candidate = isLonger ? known.slice(0, word.length) : known;
    bySlips[slips(word, candidate, allowed)]?.add(candidate);
  }
  return [...bySlips[1], ...bySlips[2]].slice(0, limit);
}

/**
 * How many letters must be added, dropped, changed or swapped with the next to turn `a` into `b`; Infinity if more
 * than `allowed`.
 * @param {string} a @param {string} b @param {number} allowed @returns {number}
 */
function slips(a, b, allowed, i = 0, j = 0) {
  let same = 0;
  while (i + same < a.length && a[i + same] === b[j + same]) same++;
  const [x, y] = [i + same, j + same];
  if (x === a.length || y === b.length) {
    const left = a.length - x + (b.length - y);
    return left <= allowed ? left : Infinity;
  }
  if (!allowed) return Infinity;
  const isSwap = a[x] === b[y + 1] && a[x + 1] === b[y];
  const step = isSwap ? 2 : 1;
  const rest = allowed - 1;
  return 1 + Math.min(slips(a, b, rest, x + step, y + step), slips(a, b, rest, x + 1, y), slips(a, b, rest, x, y + 1));
}
