// Turns a reader's entries into picks, keeping to the order of series. Entries map ids to `{vote, status}`.

import { load, loadTitles, once, positions } from "./data.js";
import { LOWEST_LIKED_VOTE, scoreTitles } from "./scoring.js";

// What a title that was given up without a vote counts as.
const REJECTED_AS = 40;
const DISAGREEMENTS = 6;

export const loadModel = once(async () => {
  const [titles, weights, { order, earlier, later }] = await Promise.all([loadTitles(), load("weights"), load("series")]);
  const before = new Map();
  later.forEach((id, i) => before.set(id, [...(before.get(id) ?? []), earlier[i]]));
  const seriesOf = new Map(order.flatMap((parts) => parts.map((id) => [id, parts])));
  return { titles, weights, indexOf: positions(weights.id), seriesOf, before };
});

const isRejected = (entry) => ["dropped", "blacklist"].includes(entry?.status);
const isDisliked = (entry) => Boolean(entry?.vote) && entry.vote < LOWEST_LIKED_VOTE;
const isKnown = (entry) => Boolean(entry) && entry.status !== "wishlist";

/** The parts that links lead through to `id`. A link against the reading order only closes a cycle. */
function earlierParts({ before, seriesOf }, id) {
  const parts = seriesOf.get(id);
  const found = new Set([id]);
  for (const part of found) {
    for (const other of before.get(part) ?? []) if (parts.indexOf(other) < parts.indexOf(part)) found.add(other);
  }
  return [...found].slice(1);
}

/** What the scoring should take from an entry: a vote, null for liked, or undefined for nothing. */
function opinion(entry) {
  if (isRejected(entry)) return isDisliked(entry) ? entry.vote : REJECTED_AS;
  return entry.vote ?? (["read", "reading"].includes(entry.status) ? null : undefined);
}

/**
 * `seeds` are the entries that picks are made from, and `entries` all that the reader knows.
 * Returns `{picks, continued}`: lists of titles, each with the title that it is there `because` of, if any.
 */
export function pickTitles(model, seeds, entries, niche) {
  const { titles, weights, indexOf, seriesOf } = model;
  const opinions = [...seeds].map(([id, entry]) => ({ index: indexOf.get(id), vote: opinion(entry) }));
  const { order, because } = scoreTitles(weights, opinions.filter(({ index, vote }) => index !== undefined && vote !== undefined), niche);

  const picks = [];
  const continued = [];
  for (const index of order) {
    const id = weights.id[index];
    if (!titles.has(id) || isKnown(entries.get(id))) continue;
    const earlier = earlierParts(model, id);
    if (earlier.some((part) => isRejected(entries.get(part)) || isDisliked(entries.get(part)))) continue;
    const start = seriesOf.get(id)?.find((part) => titles.has(part)) ?? id;
    const needed = start === id ? [] : [...earlier.filter((part) => titles.has(part)), start];
    if (!needed.length) picks.push({ ...titles.get(id), because: titles.get(weights.id[because[index]]) });
    else if (needed.every((part) => entries.get(part)?.status === "read" && !isDisliked(entries.get(part)))) {
      continued.push({ ...titles.get(id), because: titles.get(needed[0]) });
    }
  }
  // Of each series, only the part that comes next.
  const place = ({ id }) => seriesOf.get(id).indexOf(id);
  return { picks, continued: continued.filter((a) => !continued.some((b) => b.series === a.series && place(b) < place(a))) };
}

/** The voted titles whose place in the reader's own order is furthest above, and below, their place in ours. */
export function disagreements({ titles }, entries) {
  const voted = [...entries].filter(([id, { vote }]) => vote && titles.get(id)?.strength).map(([id, { vote }]) => ({ ...titles.get(id), vote }));
  const votes = voted.map((title) => title.vote).sort((a, b) => b - a);
  voted.sort((a, b) => a.strength - b.strength);
  // Equal votes fill a stretch of places, and anywhere within it is agreement.
  voted.forEach((title, ours) => (title.gap = ours - Math.min(Math.max(ours, votes.indexOf(title.vote)), votes.lastIndexOf(title.vote))));
  const furthest = (sign) => voted.filter(({ gap }) => gap * sign > 0).sort((a, b) => sign * (b.gap - a.gap)).slice(0, DISAGREEMENTS);
  return { more: furthest(1), less: furthest(-1) };
}
