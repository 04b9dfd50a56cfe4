// Turns a list, and the titles picked by hand, into picks.

import { load, loadShard, script } from "../core/data.js";
import { loadTitles } from "../titles/titles.js";
import { isMet } from "./list.js";
import { LOWEST_LIKED_VOTE, scoreTitles } from "./scoring.js";
import { inNewLine, loadPlaces, nextSteps, placesIn, progress } from "./series.js";

/** @import { Title } from "../titles/titles.js" */
/** @import { Entries, Entry, List } from "./list.js" */
/** @import { Opinion, Weights } from "./scoring.js" */
/** @import { Places } from "./series.js" */
/** @typedef {{id: number, position: number, series: number, becauseId: number | undefined}} Pick */
/**
 * @typedef {object} Outlook What is known of the ranked titles for one reader, by position. See taste.js.
 * @property {Int32Array} ids
 * @property {Float64Array} chance
 * @property {Float64Array} vote
 * @property {boolean} isPersonal
 * @property {(position: number) => number} seriesOf
 * @property {(position: number) => boolean} isWayIn
 * @property {(title: Title) => string} predicted The vote in words, if it is worth showing.
 * @property {string} caveat Why it is not.
 */
/** @typedef {Awaited<ReturnType<typeof recommend>>} Advice */

// What a title counts as without a vote: if it was read or picked, and if it was given up.
const UNVOTED_AS = 8;
const REJECTED_AS = 4;

/** The vote that the scoring should take from an entry; 0 for none. @param {Entry} entry */
function opinionOf({ status, vote }) {
  const given = (vote ?? 0) / 10;
  if (["dropped", "blacklist"].includes(status)) return given && given < LOWEST_LIKED_VOTE ? given : REJECTED_AS;
  return given || (["read", "reading"].includes(status) ? UNVOTED_AS : 0);
}

/** Picked titles are in the address anyway. A list takes the whole file, so that no request says anything about it.
 * @param {number[]} pickedIds */
async function loadWeights(pickedIds) {
  const asked = pickedIds.length ? pickedIds.map((id) => loadShard("weights", id)) : [load("weights", "all")];
  const files = await Promise.all(asked);
  /** @param {number} id @returns {ReturnType<Weights>} */
  function weightsOf(id) {
    const { id: ids, other, root, width } = files[Math.max(0, pickedIds.indexOf(id))];
    const start = ids.indexOf(id) * width;
    return { other: other.subarray(start, start + width), root: root.subarray(start, start + width) };
  }
  return { weightsOf, pickedPlaces: placesIn(Object.assign({}, ...files.map(({ lines }) => lines))) };
}

/** @param {List} list @returns {Promise<Outlook>} */
async function outlookOf({ entries }) {
  const taste = script(import("./taste.js"));
  const [{ predictionText, tooShortText }, prediction, { all }] = await Promise.all([
    taste,
    taste.then(({ predictVotes }) => predictVotes(entries)),
    loadTitles(),
  ]);
  return {
    ...prediction,
    seriesOf: (position) => all[position].series,
    isWayIn: (position) => all[position].is_way_in,
    predicted: (title) => (prediction.isPersonal && title.is_ranked ? predictionText(prediction, title.position) : ""),
    caveat: prediction.isPersonal ? "" : tooShortText(),
  };
}

/** The same for everyone without a list, and so worked out beforehand. @returns {Promise<Outlook>} */
async function newcomersOutlook() {
  const { id, chance, behind, is_way_in } = await load("newcomer");
  return {
    ids: id,
    chance: new Float64Array(chance),
    vote: new Float64Array(id.length),
    isPersonal: false,
    seriesOf: (position) => position - behind[position],
    isWayIn: (position) => is_way_in[position] > 0,
    predicted: () => "",
    caveat: "",
  };
}

/** The list as the series see it. An imported list says what was read; without one, a picked title counts as read,
 * unless the reader's marks speak of its line. @param {List | null} list @param {number[]} pickedIds @param {Places} places */
function withPicked(list, pickedIds, places) {
  /** @type {Entries} */
  const entries = new Map(list?.entries);
  for (const id of list?.source ? [] : pickedIds) {
    const inLine = places.get(id)?.line.parts.flat() ?? [id];
    if (!inLine.some((own) => list?.entries.has(own))) entries.set(id, { vote: null, status: "read" });
  }
  return entries;
}

/**
 * Picked titles alone decide what is of interest, or they would drown in a list. That then only says what the reader
 * knows, and how they vote.
 * @param {List | null} list @param {number[]} pickedIds
 * @param {number} niche From 0 to 1: scores are divided by the votes to this power.
 */
export async function recommend(list, pickedIds, niche) {
  const [outlook, allPlaces, { weightsOf, pickedPlaces }, titles] = await Promise.all([
    list ? outlookOf(list) : newcomersOutlook(),
    list && loadPlaces("ranked"),
    loadWeights(pickedIds),
    niche ? loadTitles() : null,
  ]);
  const [{ ids, chance, isWayIn, seriesOf }, places] = [outlook, allPlaces ?? pickedPlaces];
  const entries = withPicked(list, pickedIds, places);

  /** @type {Opinion[]} */
  const opinions = [];
  ids.forEach((id, position) => {
    const entry = entries.get(id);
    const vote = pickedIds.length ? pickedIds.includes(id) && UNVOTED_AS : entry && opinionOf(entry);
    if (vote) opinions.push({ position, vote });
  });
  const { score, because } = scoreTitles((position) => weightsOf(ids[position]), opinions, chance);
  const merit = titles ? score.map((value, position) => value / titles.all[position].votes ** niche) : score;

  const reached = progress(places, entries);
  const steps = nextSteps(reached, entries).filter(({ kind }) => kind !== "family");
  const continuing = new Set(steps.flatMap((step) => step.ids));
  const isInNewLine = inNewLine(places, reached, entries);
  const pickedLines = new Set(pickedIds.map((id) => places.get(id)?.line ?? id));
  /** @type {Pick[]} */
  const fresh = [];
  ids.forEach((id, position) => {
    if (!isWayIn(position) || isMet(entries.get(id)) || continuing.has(id) || !isInNewLine(id)) return;
    if (pickedLines.has(places.get(id)?.line ?? id)) return;
    fresh.push({ id, position, series: seriesOf(position), becauseId: ids[because[position]] });
  });
  fresh.sort((a, b) => merit[b.position] - merit[a.position]);
  return { ...outlook, entries, merit, fresh, continuing };
}
