// How far a reader has got in each series. The lines come worked out from generator/vnrank/catalogue/series.py, and
// `continuations` is the same rule as there: change both together.

import { load, once } from "../core/data.js";
import { isMet } from "./list.js";
import { LOWEST_LIKED_VOTE } from "./scoring.js";

/** @import { Title, Titles } from "../titles/titles.js" */
/** @import { Entry } from "./list.js" */
/**
 * @typedef {object} Line
 * @property {number[][]} parts For each, the ids of its versions.
 * @property {{part: number, line: Line}[]} extras Each with the part that it belongs to.
 * @property {boolean} isExtra
 */
/** @typedef {Map<number, {line: Line, part: number}>} Places By id. */

export const loadPlaces = once(async () => {
  const { lines } = await load("series");
  /** @type {Places} */
  const places = new Map();
  /** @type {Record<string, Line>} */
  const made = {};
  for (const [number, { parts, is_extra }] of Object.entries(lines))
    made[number] = { parts, extras: [], isExtra: is_extra };
  for (const [number, { parts, extras }] of Object.entries(lines)) {
    made[number].extras = extras.map(([part, line]) => ({ part, line: made[line] }));
    for (const [part, ids] of parts.entries()) for (const id of ids) places.set(id, { line: made[number], part });
  }
  return places;
});

/** Finished, and not disliked. @param {Entry} entry */
const wantsMore = ({ status, vote }) => status === "read" && (vote === null || vote >= 10 * LOWEST_LIKED_VOTE);

/** For each line that the reader has met, its furthest part. Whoever has read a part has got that far.
 * @param {Places} places @param {Map<number, Entry>} entries */
export function progress(places, entries) {
  /** @type {Map<Line, {part: number, id: number, goesOn: boolean}>} */
  const reached = new Map();
  for (const [id, entry] of entries) {
    const place = places.get(id);
    if (!place || !isMet(entry)) continue;
    const furthest = reached.get(place.line);
    const isFurther = !furthest || place.part > furthest.part || (place.part === furthest.part && !wantsMore(entry));
    if (isFurther) reached.set(place.line, { part: place.part, id, goesOn: wantsMore(entry) });
  }
  return reached;
}

/**
 * The next part of each line, and the extras that are open to the reader, each with the title that it comes after.
 * `filter` is applied before the choice, so another version or a later part may stand in for one that fails it.
 * @param {ReturnType<typeof progress>} reached @param {Titles} titles @param {(titles: Title[]) => Title[]} filter
 */
export function continuations(reached, { byId }, filter) {
  /** @param {Line} line @param {number} afterId */
  function nextIn(line, afterId) {
    const furthest = reached.get(line);
    if (furthest && !furthest.goesOn) return [];
    const later = line.parts.slice(furthest ? furthest.part + 1 : 0);
    const versions = later.flatMap((ids) => ids.flatMap((id) => byId.get(id) ?? []).sort((a, b) => b.votes - a.votes));
    return filter(versions)
      .slice(0, 1)
      .map((title) => ({ title, after: byId.get(afterId) }));
  }

  /** From each open line of extras to the title that opened it. @type {Map<Line, number>} */
  const extras = new Map();
  const going = [...reached].filter(([, { goesOn }]) => goesOn);
  for (const [line, { part, id }] of going) {
    for (const extra of line.extras) if (extra.part <= part && !extras.has(extra.line)) extras.set(extra.line, id);
    if (line.isExtra) extras.set(line, id);
  }
  return {
    nextParts: going.flatMap(([line, { id }]) => (extras.has(line) ? [] : nextIn(line, id))),
    extras: [...extras].flatMap(([line, id]) => nextIn(line, id)),
  };
}
