// The titles, with their names as the reader wants them.

import { language, load, naming, once } from "../core/data.js";

/** @import { NameRow, TitleRow } from "../core/contract.js" */
/** @typedef {TitleRow & NameRow & {genre: string, start: Title | undefined, first: Title | undefined}} Title
 * `start` is where to begin, and `first` only began the same series. */
/** @typedef {{all: Title[], byId: Map<number, Title>}} Titles */
/** @typedef {"ranked" | "mentioned" | "other"} Group The unranked titles are those that a page mentions, or others. */

/** @param {TitleRow[]} rows @param {NameRow[]} names @param {Record<number, string>} genreNames @returns {Titles} */
export function titlesOf(rows, names, genreNames) {
  /** @type {Title[]} */
  const all = rows.map((row, i) =>
    Object.assign(row, names[i], { genre: genreNames[row.genre_id] ?? "", start: undefined, first: undefined }),
  );
  const byId = new Map(all.map((title) => [title.id, title]));
  for (const title of all) {
    title.start = byId.get(title.start_id);
    title.first = byId.get(title.first_id);
  }
  return { all, byId };
}

const loadGroup = once(async (group) => {
  const [{ rows, genres }, names] = await Promise.all([load("titles", group), load("names", group, naming())]);
  return titlesOf(rows, names.rows, genres[language]);
});

/** The ranked ones are in Strength's order, so `all[position]` is the title at a position.
 * @param {Group} [group] @returns {Promise<Titles>} */
export const loadTitles = (group = "ranked") => loadGroup(group);

/** Of `titles`, the first of each series. @template {{series: number}} Item @param {Item[]} titles */
export function oneASeries(titles) {
  const seen = new Set();
  return titles.filter(({ series }) => !seen.has(series) && seen.add(series));
}
