// Turns a list, and the titles picked by hand, into what For you offers.

import { SHARDS } from "../core/contract.js";
import { loadShard } from "../core/data.js";
import { loadTitles, oneASeries } from "../titles/titles.js";
import { isMet } from "./list.js";
import { LOWEST_LIKED_VOTE, scoreTitles } from "./scoring.js";
import { continuations, loadPlaces, progress } from "./series.js";
import { predictVotes } from "./taste.js";

/** @import { Title } from "../titles/titles.js" */
/** @import { Entry } from "./list.js" */
/** @import { Opinion, Weights } from "./scoring.js" */

// What a title counts as without a vote: if it was read or picked, and if it was given up.
const UNVOTED_AS = 8;
const REJECTED_AS = 4;

/** The vote that the scoring should take from an entry; 0 for none. @param {Entry} entry */
function opinionOf({ status, vote }) {
  const given = (vote ?? 0) / 10;
  if (["dropped", "blacklist"].includes(status)) return given && given < LOWEST_LIKED_VOTE ? given : REJECTED_AS;
  return given || (["read", "reading"].includes(status) ? UNVOTED_AS : 0);
}

/** The files that hold these positions. @param {number[]} positions @returns {Promise<Weights>} */
async function loadWeights(positions) {
  const files = await Promise.all(positions.map((position) => loadShard("weights", position)));
  return (position) => {
    const { other, root, width } = files[positions.findIndex((own) => (own - position) % SHARDS.weights === 0)];
    const start = Math.floor(position / SHARDS.weights) * width;
    return { other: other.subarray(start, start + width), root: root.subarray(start, start + width) };
  };
}

/**
 * @param {Map<number, Entry>} listed
 * @param {number[]} pickedIds Together these pull at least half as hard as the whole list, or they would drown in it.
 * @param {number} niche From 0 to 1: scores are divided by the votes to this power.
 * @param {(titles: Title[]) => Title[]} filter
 */
export async function recommend(listed, pickedIds, niche, filter) {
  const [titles, places, prediction] = await Promise.all([loadTitles(), loadPlaces(), predictVotes(listed)]);
  const picked = pickedIds.flatMap((id) => titles.byId.get(id) ?? []);
  const entries = new Map(listed);
  for (const { id } of picked)
    entries.set(id, { vote: Math.max(listed.get(id)?.vote ?? 0, 10 * UNVOTED_AS), status: "read" });

  /** @type {Opinion[]} */
  const opinions = [];
  for (const [id, entry] of entries) {
    const [title, vote] = [titles.byId.get(id), opinionOf(entry)];
    if (title && vote) opinions.push({ position: title.position, vote, pull: 1 });
  }
  const pull = Math.max(1, (opinions.length - picked.length) / (2 * picked.length));
  for (const opinion of opinions) if (picked.includes(titles.all[opinion.position])) opinion.pull = pull;

  // A list fetches every file, so that the requests say nothing about it. Picked titles are in the address anyway.
  const files = listed.size ? [...Array(SHARDS.weights).keys()] : picked.map(({ position }) => position);
  const { score, because } = scoreTitles(await loadWeights(files), opinions, prediction.chance);
  const merit = score.map((value, position) => value / titles.all[position].votes ** niche);
  /** @param {Title} a @param {Title} b */
  const bestFirst = (a, b) => merit[b.position] - merit[a.position];

  const reached = progress(places, entries);
  const { nextParts, extras } = continuations(reached, titles, filter);
  const continuing = new Set([...nextParts, ...extras].map(({ title }) => title));
  /** @param {Title} title */
  function isNew(title) {
    const place = places.get(title.id);
    return title.is_way_in && !isMet(entries.get(title.id)) && !(place && reached.has(place.line));
  }
  const fresh = titles.all.filter((title) => isNew(title) && !continuing.has(title)).sort(bestFirst);
  const wished = titles.all.filter(({ id }) => entries.get(id)?.status === "wishlist");
  return {
    prediction,
    /** @type {{title: Title, because: Title | undefined}[]} */
    picks: oneASeries(filter(fresh)).map((title) => ({ title, because: titles.all[because[title.position]] })),
    nextParts: nextParts.sort((a, b) => bestFirst(a.title, b.title)),
    extras: extras.sort((a, b) => bestFirst(a.title, b.title)),
    wishlist: filter(wished).sort((a, b) => prediction.vote[b.position] - prediction.vote[a.position]),
    /** Whether a title could be read now, without any other. @param {Title} title */
    isOpen: (title) => isNew(title) || continuing.has(title),
  };
}
