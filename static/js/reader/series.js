// How far a reader has got in each series. The lines come worked out from generator/vnrank/catalogue/series.py, and
// `nextSteps` is the same rule as `next_steps` there, which explains it: change both together.

import { load, once } from "../core/data.js";
import { LOWEST_LIKED_VOTE } from "./scoring.js";

/** @import { LineData } from "../core/contract.js" */
/** @import { Entries, Entry } from "./list.js" */
/**
 * @typedef {object} Line
 * @property {number[][]} parts For each, the ids of its versions, the best known first.
 * @property {{part: number, line: Line}[]} extras Each with the part that it belongs to.
 * @property {Line} [follower]
 * @property {boolean} isExtra
 */
/** @typedef {Map<number, {line: Line, part: number}>} Places By id. */
/** @typedef {Map<Line, {part: number, id: number, goesOn: boolean}>} Progress */
/** @typedef {{kind: "part" | "extra" | "family", afterId: number, ids: number[], line: Line}} Step */

/** @param {Record<number, LineData>} lines */
export function placesIn(lines) {
  /** @type {Places} */
  const places = new Map();
  /** @type {Record<string, Line>} */
  const made = {};
  const numbered = Object.entries(lines);
  for (const [number, { parts, is_extra }] of numbered) made[number] = { parts, extras: [], isExtra: is_extra };
  for (const [number, { parts, extras, follower }] of numbered) {
    made[number].extras = extras.map(([part, line]) => ({ part, line: made[line] }));
    made[number].follower = follower === null ? undefined : made[follower];
    for (const [part, ids] of parts.entries()) for (const id of ids) places.set(id, { line: made[number], part });
  }
  return places;
}

/** Its argument is "ranked" or "all". */
export const loadPlaces = once(async (scope) => placesIn((await load("series", scope)).lines));

/** @param {Entry | undefined} entry */
const isBegun = (entry) => entry?.status === "reading" || entry?.status === "stalled";
/** @param {Entry | undefined} entry */
const isRefused = (entry) => entry?.status === "blacklist";

/** In each line, the furthest part that was finished or dropped. One that was disliked counts as dropped.
 * @param {Places} places @param {Entries} entries */
export function progress(places, entries) {
  /** @type {Progress} */
  const reached = new Map();
  for (const [id, { status, vote }] of entries) {
    const place = places.get(id);
    if (!place || (status !== "read" && status !== "dropped")) continue;
    const goesOn = status === "read" && (vote === null || vote >= 10 * LOWEST_LIKED_VOTE);
    const far = reached.get(place.line);
    if (!far || (place.part - far.part || Number(goesOn) - Number(far.goesOn) || id - far.id) > 0)
      reached.set(place.line, { part: place.part, id, goesOn });
  }
  return reached;
}

/** Where the reader can go on. A filter may only choose among a step's `ids`, so it cannot skip a part.
 * @param {Progress} reached @param {Entries} entries @returns {Step[]} */
export function nextSteps(reached, entries) {
  /** @type {Map<Line, Step>} */
  const offers = new Map();
  /** @param {Step["kind"]} kind @param {Line | undefined} line @param {number} afterId */
  function offerStart(kind, line, afterId) {
    if (line && !reached.has(line) && !offers.has(line)) offers.set(line, { kind, afterId, ids: line.parts[0], line });
  }
  for (const [line, { part, id, goesOn }] of reached) {
    if (!goesOn) continue;
    if (line.parts[part + 1]) offers.set(line, { kind: "part", afterId: id, ids: line.parts[part + 1], line });
    else offerStart("family", line.follower, id);
    for (const extra of line.extras) if (extra.part <= part) offerStart("extra", extra.line, id);
  }
  return [...offers.values()]
    .filter(({ ids }) => !isRefused(entries.get(ids[0])) && !ids.some((id) => isBegun(entries.get(id))))
    .map((step) => ({ ...step, ids: step.ids.filter((id) => !isRefused(entries.get(id))) }));
}

/** Gives a test of whether a title's line is still new to the reader: they have got nowhere in it and begun none of it,
 * and have refused neither its part nor an earlier one. @param {Places} places @param {Progress} reached @param {Entries} entries */
export function inNewLine(places, reached, entries) {
  return (/** @type {number} */ id) => {
    const place = places.get(id);
    if (!place) return true;
    /** @param {number[]} ids @param {number} part */
    const bars = (ids, part) =>
      ids.some((own) => isBegun(entries.get(own))) || (part <= place.part && isRefused(entries.get(ids[0])));
    return !reached.has(place.line) && !place.line.parts.some(bars);
  };
}
