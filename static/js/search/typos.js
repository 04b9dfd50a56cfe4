// Finds what a mistyped word or name may have been meant for.

const LEAST_LENGTH = 4;
const LENGTH_FOR_TWO_SLIPS = 8;
// In characters of Japanese or Chinese. What a slip leaves of a short text is inside too many names to mean one.
const [FEWEST_CHARACTERS, FEWEST_INSIDE_A_NAME, MOST_CHARACTERS] = [3, 5, 60];
// Folding parts a kana from its voicing mark.
const [CHARACTER, KANA, HAN] = ["(?:.[\u3099\u309a]?)", "(?:[ぁ-ゖ][\u3099\u309a]?)", "[\u3400-\u9fff々]"];
const [EACH_CHARACTER, IS_READING, IS_HAN] = [RegExp(CHARACTER, "gu"), RegExp(`^${KANA}{2,3}$`), RegExp(HAN)];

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
 * Patterns for `letters` with one slip: a character that is wrong, missing, extra or swapped with the next, or a Han
 * character spelt out in kana, or the reverse. They search names that lie between line breaks.
 * @param {string} letters Folded, so none has a meaning in a pattern.
 */
export function nearSpellings(letters) {
  const characters = letters.match(EACH_CHARACTER) ?? [];
  const count = characters.length;
  if (count < FEWEST_CHARACTERS || count > MOST_CHARACTERS) return;
  const part = (/** @type {number} */ from, to = count) => characters.slice(from, to).join("");
  // From the end backwards: either the slip is at this character, or the character is right and the slip comes later.
  let pattern = CHARACTER;
  for (let i = count - 1; i >= 0; i--) {
    const own = characters[i];
    const ways = [`${own}(?:${pattern})`, `${CHARACTER}?${part(i + 1)}`, CHARACTER + part(i)];
    if (i + 1 < count) ways.push(characters[i + 1] + own + part(i + 2));
    if (IS_HAN.test(own)) ways.push(`${KANA}{2,3}${part(i + 1)}`);
    for (const end of [i + 2, i + 3]) if (end <= count && IS_READING.test(part(i, end))) ways.push(HAN + part(end));
    pattern = ways.join("|");
  }
  // One slip cannot spoil both ends, and looking for those spares most of the work.
  const kept = Math.max(1, Math.floor(count / 2) - 1);
  const [head, tail] = [part(0, kept), part(count - kept)];
  return {
    mayBeIn: (/** @type {string} */ names) => names.includes(head) || names.includes(tail),
    whole: RegExp(`\n(?:${pattern})\n`, "u"),
    beginning: RegExp(`\n(?:${pattern})`, "u"),
    inside: count >= FEWEST_INSIDE_A_NAME ? RegExp(pattern, "u") : undefined,
  };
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
