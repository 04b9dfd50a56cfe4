// Says which title a name stands for, and whether that is sure. It reads the indexes of search.

import { once } from "../core/data.js";
import { described, distinct, find, withId } from "../search/finding.js";
import { fold, joined, joinedForms, withoutSmallWords } from "../search/fold.js";
import { loadIndex } from "../search/indexes.js";
import { EXACT, FIRST_WORDS, matches } from "../search/matching.js";

/** @import { Found } from "../search/finding.js" */
/** @import { Index } from "../search/indexes.js" */
/**
 * @typedef {object} Identity
 * @property {Candidate[]} candidates The likeliest first.
 * @property {"sure" | "likely" | "unknown"} certainty Of the first candidate.
 */
/** @typedef {Found & {year?: number}} Candidate */
/** @typedef {{index: Index, entry: number}} Entry */

// A title's claim to a name is its votes times one of these. The name is that of its page, letter for letter or once
// folded; or an alias or a release's name; or only how a ranked title's name begins.
const [AS_WRITTEN, FOLDED, ALIAS, BEGINNING] = [1, 0.2, 0.05, 0.01];
const OTHER_YEAR = 0.01;
// How many times stronger than any other a claim must be to be sure.
const SURE_LEAD = 20;
const CANDIDATES = 5;
const SHORTEST_BEGINNING = 3;
// What shops and ErogameScape add to a name without making it another title's.
const EDITION = RegExp(
  String.raw`(?:\s+(?:O?HP|\S{1,8}版)|\s*[([【](?:PS[1-5PV]?|PS ?Vita|NS|Switch|[3N]?DS|DC|SS|XB\w*|PC|Win\w*|Steam|iOS|Android|` +
    String.raw`非?18禁|全年[齢龄]|[^()[\]【】]{1,8}版)[)\]】])+$`,
  "i",
);
const YEAR = /\s*[([]((?:19|20)\d\d)[)\]]$/;
const REMAKE = /リメイク|重制|重製|復刻|新/;

const asWritten = (/** @type {string} */ name) =>
  name.normalize("NFKC").toLowerCase().replace(/\s/g, "").replaceAll("〜", "~");

class Names {
  /** By a folded name without spaces, or by a name of symbols alone. @type {Map<string, Entry[]>} */
  #bearers = new Map();

  /** @param {Map<string, Index>} indexes */
  constructor(indexes) {
    this.indexes = indexes;
    this.ranked = /** @type {Index} */ (indexes.get("ranked"));
    const titles = [...indexes.values()];
    this.hanForms = new Map(titles.flatMap(({ hanForms }) => [...hanForms]));
    for (const index of titles) {
      for (const [entry, unspaced] of index.unspaced.entries()) {
        const symbols = unspaced.includes("\n\n") ? index.names[entry].split("\n").map(asWritten) : [];
        for (const key of new Set([...(unspaced + joined(index.spaced[entry])).split("\n"), ...symbols])) {
          if (key) this.#bearers.set(key, [...(this.#bearers.get(key) ?? []), { index, entry }]);
        }
      }
    }
  }

  /** @param {string} text */
  isName = (text) => this.#named(this.#parted(text).name).length > 0 || Boolean(this.#withId(text));

  /** Without guessing, which takes longer. @param {string} text @param {number} [givenYear] @returns {Identity} */
  lookUp(text, givenYear) {
    const byId = this.#withId(text);
    if (byId) return { candidates: [byId], certainty: "sure" };
    const { name, year = givenYear } = this.#parted(text);
    const named = this.#named(name);
    if (!named.length) return { candidates: [], certainty: "unknown" };

    /** @param {Entry} bearer @param {number} share */
    function claimOf({ index, entry }, share) {
      const own = index.file.year[entry];
      const isOtherYear = year && own && Math.abs(own - year) > 1;
      const found = described({ index, entry, closeness: share === BEGINNING ? 0 : EXACT, score: 0 }, name);
      return { ...found, year: own, claim: (1 + index.file.fame[entry]) * share * (isOtherYear ? OTHER_YEAR : 1) };
    }
    const begun = matches(this.ranked, name, () => true).filter(({ closeness }) => closeness === FIRST_WORDS);
    const claims = [
      ...named.map((own) => claimOf(own, this.#share(own, name))),
      ...begun.map((own) => claimOf(own, BEGINNING)),
    ];
    const candidates = distinct(claims.sort((a, b) => b.claim - a.claim)).slice(0, CANDIDATES);
    const [best, second] = candidates;
    const isSure = best.isExact && best.claim >= SURE_LEAD * (second?.claim ?? 0);
    return { candidates, certainty: isSure ? "sure" : "likely" };
  }

  /** @param {string} text @returns {Identity} */
  identify(text) {
    const known = this.lookUp(text);
    if (known.candidates.length) return known;
    const { name } = this.#parted(text);
    const found = find(this.indexes, name, ["title"]).filter(({ isKnown }) => isKnown);
    const close = [...found.filter(({ isClose }) => isClose), ...this.#longestBeginning(name)];
    const candidates = distinct([...close, ...found]).slice(0, CANDIDATES);
    return { candidates, certainty: close[0]?.hasPage ? "likely" : "unknown" };
  }

  /** A bare number is a name here. @param {string} text */
  #withId(text) {
    const found = withId(this.indexes, text, ["title"]);
    return found?.isExact && found.isKnown ? found : undefined;
  }

  /** A name without the year or the edition that follows it. @param {string} text @returns {{name: string, year?: number}} */
  #parted(text) {
    const [added, year] = text.match(YEAR) ?? text.match(EDITION) ?? [];
    if (!added || REMAKE.test(added) || this.#named(text).length) return { name: text };
    return { name: text.slice(0, -added.length), year: year ? Number(year) : undefined };
  }

  /** @param {string} name */
  #named(name) {
    const folded = fold(name, this.hanForms);
    const keys = folded ? [...joinedForms(folded).split("\n"), joined(withoutSmallWords(folded))] : [asWritten(name)];
    return [...new Set(keys)].flatMap((key) => this.#bearers.get(key) ?? []);
  }

  /** @param {Entry} bearer @param {string} name */
  #share({ index: { file, names }, entry }, name) {
    const all = names[entry].split("\n");
    const shown = file.namings.map((_naming, i) => all[file.shown[i * file.id.length + entry]]);
    if (shown.some((own) => asWritten(own) === asWritten(name))) return AS_WRITTEN;
    const key = (/** @type {string} */ own) => joined(fold(own, this.hanForms));
    return shown.some((own) => key(own) === key(name)) ? FOLDED : ALIAS;
  }

  /** The titles whose whole name begins `name`, as when an edition's name follows. @param {string} name */
  #longestBeginning(name) {
    for (let end = name.length - 1; end >= SHORTEST_BEGINNING; end--) {
      const isInsideAWord = /^[a-z]{2}$/i.test(name.slice(end - 1, end + 1));
      const beginning = name.slice(0, end);
      if (!isInsideAWord && this.#named(beginning).length) return this.lookUp(beginning).candidates.slice(0, 2);
    }
    return [];
  }
}

export const loadNames = once(async () => {
  const names = ["ranked", "unranked"];
  const indexes = await Promise.all(names.map((name) => loadIndex(name)));
  return new Names(new Map(names.map((name, i) => [name, indexes[i]])));
});
