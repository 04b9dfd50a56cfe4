// The ranked titles as light entries, which filters take. Only the titles that a list then shows need loading.

import { language, load, naming, once } from "../core/data.js";
import { goesByList } from "./filters.js";
import { titlesOf } from "./titles.js";

/** @typedef {{id: number, position: number, series: number}} Entry */

/** `all[position]` is the entry at a position. Only the first `placed` have a rank. */
export const loadOrder = once(async () => {
  const { id, behind_series, placed } = await load("order");
  /** @type {Entry[]} */
  const all = new Array(id.length);
  for (let position = 0; position < all.length; position++)
    all[position] = { id: id[position], position, series: position - behind_series[position] };
  return { all, placed };
});

const loadPart = once(async (number) => {
  const { rows, names, genres } = await load("part", number, naming());
  return titlesOf(rows, names, genres[language]).byId;
});

/** Where the reader's list chooses or orders the titles, the parts that they are in would tell the host about it. Such
 * a list first takes them all. @param {URLSearchParams} query */
export async function loadAllIfPrivate(query) {
  if (!goesByList(query)) return;
  const { part_ends } = await load("order");
  await Promise.all(part_ends.map((_end, part) => loadPart(`${part}`)));
}

/** @param {Entry[]} entries */
export async function loadTitlesOf(entries) {
  const { part_ends } = await load("order");
  const partOf = (/** @type {Entry} */ { position }) => part_ends.findIndex((end) => position < end);
  const needed = new Set(entries.map(partOf));
  const parts = await Promise.all(part_ends.map((_end, part) => (needed.has(part) ? loadPart(`${part}`) : null)));
  return entries.flatMap((entry) => parts[partOf(entry)]?.get(entry.id) ?? []);
}
