// The ranked titles. generator/vnrank/site/files/app_titles.py makes their files.

import { coverAddress } from "../core/addresses.js";
import { load, naming, once } from "../core/data.js";
import { translated } from "../core/i18n.js";

/**
 * @typedef {object} Title An unknown number is 0, and an unknown text is empty.
 * @property {number} id
 * @property {number} position Its place in Strength's order, by which the other data files refer to it.
 * @property {string} name
 * @property {string} lang
 * @property {string} developer
 * @property {string} cover
 * @property {number} rank
 * @property {number} low
 * @property {number} high
 * @property {number} score Out of ten.
 * @property {number} vndb VNDB's rank.
 * @property {number} votes
 * @property {number} year
 * @property {number} length
 * @property {string} lengthName
 * @property {string} genre
 * @property {number} series Equal for the titles of one series.
 * @property {Title | undefined} start Where to begin, if something comes before it.
 * @property {(flag: Flag) => boolean} is
 */
/** @typedef {"hasThumbnail" | "isLandscape" | "isExpected" | "free" | "allAges" | "adult" | "mainlyAdult" | "isWayIn" | "isExtra"} Flag */
/** @typedef {{all: Title[], byId: Map<number, Title>}} Titles */

export const loadTitles = once(async () => {
  const [columns, names] = await Promise.all([load("titles"), load(`names/${naming()}`)]);
  const bits = Object.fromEntries(
    columns.flagNames.map((/** @type {string} */ flag, /** @type {number} */ bit) => [flag, 1 << bit]),
  );
  const [genres, lengths] = [columns.genreNames.map(translated), columns.lengthNames.map(translated)];

  /** @this {Title} @param {Flag} flag */
  function is(flag) {
    return Boolean(columns.flags[this.position] & bits[flag]);
  }

  /** @type {Title[]} */
  const all = Array.from(columns.id, (id, position) => {
    const rank = position + 1 - columns.rankLead[position];
    const image = columns.cover[position];
    return {
      id,
      position,
      name: names.text[position],
      lang: names.langs[names.lang[position]],
      developer: names.developers[names.developer[position]],
      cover: image ? coverAddress(image, Boolean(columns.flags[position] & bits.hasThumbnail)) : "",
      rank,
      low: rank - columns.lowLead[position],
      high: rank + columns.highLag[position],
      score: columns.score[position] / 100,
      vndb: columns.vndb[position],
      votes: columns.votes[position],
      year: columns.year[position],
      length: columns.length[position],
      lengthName: lengths[columns.length[position]],
      genre: genres[columns.genre[position]],
      series: position - columns.seriesLead[position],
      start: undefined,
      is,
    };
  });
  for (const title of all) title.start = all[columns.start[title.position] - 1];
  return /** @type {Titles} */ ({ all, byId: new Map(all.map((title) => [title.id, title])) });
});

/** Of `titles`, the first of each series. @template {{series: number}} Item @param {Item[]} titles */
export function oneASeries(titles) {
  const seen = new Set();
  return titles.filter(({ series }) => !seen.has(series) && seen.add(series));
}
