// The indexes that generator/vnrank/site/data/search.py makes, ready to be searched.

import { load, once } from "../core/data.js";
import { fold, joined, joinedForms, withoutSmallWords } from "./fold.js";

/**
 * @typedef {object} Index Its entries are in order of fame.
 * @property {import("../core/contract.js").SearchIndex} file
 * @property {Map<string, string>} hanForms
 * @property {string[]} names For each entry, its names as written, one a line.
 * @property {string[]} spaced Likewise, folded and without small words. Each name has a space and a line break at both ends.
 * @property {string[]} unspaced Likewise, folded and without spaces. Each name lies between line breaks.
 * @property {string[]} vocabulary
 * @property {Map<string, number[]>} lookedUp For the letters searched for so far, the entries that have them.
 */

const ENTRIES_AT_A_TIME = 600;

export const loadIndex = once(async (name) => {
  const file = await load("search", name);
  /** @type {Map<string, string>} */
  const hanForms = new Map();
  for (const [first, ...others] of file.han_forms) for (const form of others) hanForms.set(form, first);
  /** @type {Index} */
  const index = {
    file,
    hanForms,
    names: file.id.length ? file.text.split("\n\n") : [],
    spaced: [],
    unspaced: [],
    vocabulary: [],
    lookedUp: new Map(),
  };
  /** @type {Set<string>} */
  const words = new Set();
  for (let first = 0; first < index.names.length; first += ENTRIES_AT_A_TIME) {
    // Pauses let the reader go on typing.
    if (first > ENTRIES_AT_A_TIME) await new Promise((resume) => setTimeout(resume));
    for (const names of index.names.slice(first, first + ENTRIES_AT_A_TIME)) {
      const folded = fold(names, hanForms);
      index.spaced.push(`\n ${withoutSmallWords(folded).replaceAll("\n", " \n ")} \n`);
      index.unspaced.push(`\n${joinedForms(folded)}\n`);
      // A name of two words is often typed as one.
      for (const pair of folded.match(/^[a-z]+ [a-z]+$/gm) ?? []) words.add(joined(pair));
      for (const word of folded.match(/[a-zа-я]{3,}/g) ?? []) words.add(word);
    }
  }
  index.vocabulary = [...words];
  return index;
});
