// Scores an index's entries against what a reader typed.

import { fold, joined, withoutSmallWords } from "./fold.js";
import { corrections, nearSpellings } from "./typos.js";

/** @import { Index } from "./indexes.js" */
/** @typedef {{index: Index, entry: number, closeness: number, score: number, isClose?: boolean}} Match
 * It is close if the text is how a name begins, but for a typo. */

// How well a name matches. A score adds fame, so a famous title that begins with the query beats an obscure exact one.
export const EXACT = 3;
export const FIRST_WORDS = 2.5;
const PHRASE = 2.3;
const BEGINNING = 2;
const WHOLE_WORDS = 1.8;
const WORD_BEGINNINGS = 1.4;
const ANYWHERE = 0;
const FAME_A_DIGIT = 0.8;
// What a match loses for being helped by a developer, a person or a tag; and for a corrected word.
const HELPED = 0.4;
const CORRECTED = 1.3;
const VARIANTS = 4;
const PLENTY = 300;
const MOST_WITH_A_SLIP = 40;
const WITHOUT_SPACES = /[\u3040-\u9fff\uac00-\ud7af]/;

/**
 * The best matches of `text`. With `topics`, a word may name a title's developer, staff or tag instead of the title.
 * @param {Index} index @param {string} text @param {(entry: number) => boolean} isWanted @param {Index} [topics]
 */
export function matches(index, text, isWanted, topics) {
  const folded = fold(text, index.hanForms);
  // A name of symbols alone folds to nothing, and can only be found as it is.
  if (!folded) {
    const named = index.names.flatMap((names, entry) =>
      names.split("\n").includes(text) && isWanted(entry) ? [entry] : [],
    );
    return named.map((entry) => scored(index, entry, EXACT));
  }
  return scan(index, folded, isWanted, topics);
}

/** The matches of `text` with its likely typos corrected.
 * @param {Index} index @param {string} text @param {(entry: number) => boolean} isWanted @param {Index} [topics] */
export function correctedMatches(index, text, isWanted, topics) {
  const words = fold(text, index.hanForms).split(" ");
  const options = words.map((word, i) => corrections(word, index.vocabulary, i === words.length - 1, VARIANTS));
  const isKnown = words.map((word) => index.vocabulary.includes(word) || (topics && titlesOfTopics(topics, word).size));
  // Unknown words are corrected all at once. If there is none, any one word may be the wrong one.
  const mended = words.map((word, i) => (isKnown[i] ? word : (options[i][0] ?? word)));
  const suspects = [...words.keys()].sort((a, b) => Number(!isKnown[b]) - Number(!isKnown[a]));
  const variants = suspects.flatMap((at) => options[at].map((option) => mended.with(at, option).join(" ")));
  if (words.includes("zero")) variants.unshift(words.join(" ").replace("zero", "0"));
  return [...new Set(variants)]
    .slice(0, VARIANTS)
    .flatMap((variant) => scan(index, variant, isWanted, topics))
    .concat(WITHOUT_SPACES.test(words.join("")) ? scanWithASlip(index, words.join(""), isWanted) : [])
    .filter((match) => match.closeness > ANYWHERE)
    .map(({ entry, closeness, isClose }) => ({ ...scored(index, entry, closeness - CORRECTED), isClose }));
}

/** Japanese and Chinese have no words to correct, so one slip is allowed anywhere in a name.
 * @param {Index} index @param {string} letters @param {(entry: number) => boolean} isWanted */
function scanWithASlip(index, letters, isWanted) {
  const near = nearSpellings(letters);
  /** @type {Match[]} */
  const found = [];
  for (let entry = 0; near && entry < index.unspaced.length && found.length < MOST_WITH_A_SLIP; entry++) {
    const key = index.unspaced[entry];
    if (!near.mayBeIn(key) || !isWanted(entry)) continue;
    if (near.whole.test(key)) found.push(scored(index, entry, EXACT));
    else if (near.beginning.test(key)) found.push(scored(index, entry, FIRST_WORDS));
    else if (near.inside?.test(key)) found.push(scored(index, entry, WORD_BEGINNINGS));
  }
  return found;
}

/** The matches of `text` without its last word, or without its first, as either may be misremembered.
 * @param {Index} index @param {string} text @param {(entry: number) => boolean} isWanted */
export function partialMatches(index, text, isWanted) {
  const words = fold(text, index.hanForms).split(" ");
  return (words.length > 1 ? [words.slice(0, -1), words.slice(1)] : [])
    .flatMap((rest) => scan(index, rest.join(" "), isWanted))
    .filter((match) => match.closeness >= PHRASE)
    .map(({ entry, closeness }) => scored(index, entry, closeness - CORRECTED));
}

/** @param {Index} index @param {string} folded @param {(entry: number) => boolean} isWanted @param {Index} [topics] */
function scan(index, folded, isWanted, topics) {
  const words = withoutSmallWords(folded).split(" ");
  const helped = words.map((word) => (topics ? titlesOfTopics(topics, word) : new Set()));
  const [whole, ids] = [joined(folded), index.file.id];
  /** @type {Match[]} */
  const found = [];
  // Entries come in order of fame, so once enough have matched in some way, later ones that match so cannot win.
  const counts = new Map();
  const [longest = ""] = words.filter((_word, i) => !helped[i].size).sort((a, b) => b.length - a.length);
  // Nearly every name has a given letter somewhere, so a query with no more to go by must begin the name.
  const needed = /^[a-z]$/.test(words.join("")) ? `\n${whole}` : longest;
  const [start, spacedStart] = [`\n${whole}`, `\n ${words.join(" ")}`];
  let matched = 0;
  for (const entry of entriesWith(index, needed)) {
    const key = index.unspaced[entry];
    // Behind so many better-known ones, only a name that begins with the text has a chance.
    if (matched > PLENTY && !key.includes(start) && !index.spaced[entry].includes(spacedStart)) continue;
    if (!words.every((word, i) => key.includes(word) || helped[i].has(ids[entry])) || !isWanted(entry)) continue;
    matched++;
    const inName = words.filter((word) => key.includes(word));
    const closeness =
      inName.length === words.length
        ? closenessOf(index, entry, words, whole)
        : closenessOf(index, entry, inName, inName.join("")) - HELPED;
    counts.set(closeness, (counts.get(closeness) ?? 0) + 1);
    if (counts.get(closeness) <= 10) found.push(scored(index, entry, closeness));
  }
  return found;
}

/** The entries that have `letters` in a name. While a word is typed, only those that had it a letter ago are read.
 * @param {Index} index @param {string} letters */
function entriesWith({ unspaced, lookedUp }, letters) {
  const candidates = lookedUp.get(letters) ?? lookedUp.get(letters.slice(0, -1)) ?? [...unspaced.keys()];
  const entries = candidates.filter((entry) => unspaced[entry].includes(letters));
  lookedUp.set(letters, entries);
  return entries;
}

/** @param {Index} index @param {number} entry @param {string[]} words @param {string} whole */
function closenessOf(index, entry, words, whole) {
  if (!words.length) return WORD_BEGINNINGS - HELPED;
  const [spaced, unspaced, phrase] = [index.spaced[entry], index.unspaced[entry], `\n ${words.join(" ")}`];
  if (unspaced.includes(`\n${whole}\n`) || spaced.includes(`${phrase} \n`)) return EXACT;
  if (spaced.includes(`${phrase} `)) return FIRST_WORDS;
  if (spaced.includes(` ${words.join(" ")} `)) return PHRASE;
  if (unspaced.includes(`\n${whole}`) || spaced.includes(phrase)) return BEGINNING;
  if (words.every((word) => spaced.includes(` ${word} `))) return WHOLE_WORDS;
  if (words.every((word) => spaced.includes(` ${word}`) || WITHOUT_SPACES.test(word))) return WORD_BEGINNINGS;
  return ANYWHERE;
}

/** The ids of the titles of every topic that has `word` as a name, or as a word of one. @param {Index} topics @param {string} word */
function titlesOfTopics(topics, word) {
  /** @type {Set<number>} */
  const ids = new Set();
  if (word.length < (WITHOUT_SPACES.test(word) ? 2 : 3)) return ids;
  const folded = fold(word, topics.hanForms);
  const [asWord, asName] = [` ${folded} `, `\n${folded}\n`];
  for (const entry of entriesWith(topics, joined(folded))) {
    if (topics.spaced[entry].includes(asWord) || topics.unspaced[entry].includes(asName))
      for (const id of topics.file.title_ids[entry]) ids.add(id);
  }
  return ids;
}

/** @param {Index} index @param {number} entry @param {number} closeness @returns {Match} */
function scored(index, entry, closeness) {
  const score = closeness + FAME_A_DIGIT * Math.log10(1 + index.file.fame[entry]);
  return { index, entry, closeness, score, isClose: closeness >= BEGINNING };
}
