// The figures of a list at a glance.

import { topicCode } from "../core/addresses.js";
import { language, load, naming } from "../core/data.js";
import { filterFor, filtersInForce } from "../titles/filters.js";
import { loadTitles } from "../titles/titles.js";
import { average } from "./list.js";

/** @import { TopicKind } from "../core/addresses.js" */
/** @import { Title } from "../titles/titles.js" */
/** @import { List } from "./list.js" */
/** @typedef {{title: Title, vote: number, mean: number}} Voted `mean` is everyone's. */
/** @typedef {{kind: TopicKind, id: number, name: string, hasPage: boolean, count: number, mean: number}} Favourite */
/** @typedef {Awaited<ReturnType<typeof glanceAt>>} Glance */

const TOP = 100;
const BEST = 6;
const FAVOURITES = 5;
const BOLD_OPINIONS = 4;
// Added to each topic's votes, so that two 10s do not beat eight 9s.
const ORDINARY_VOTES = 2;
// Where nobody has timed a title, the middle of its class of length.
const CLASS_MINUTES = [0, 60, 360, 1200, 2400, 3600];

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The years in which a title was finished or voted on, the latest first. @param {List} list */
export function yearsOf({ entries }) {
  const dated = [...entries.values()].filter(({ status, vote, date }) => date && (status === "read" || vote));
  return [...new Set(dated.map(({ date }) => Number(date?.slice(0, 4))))].sort((a, b) => b - a);
}

/** Beyond their number, only ranked titles count. The filters in force choose among the titles that are named.
 * @param {List} list @param {number} [year] */
export async function glanceAt(list, year) {
  const entries = new Map([...list.entries].filter(([, { date }]) => !year || date?.startsWith(`${year}-`)));
  const asked = /** @type {const} */ ([
    loadTitles(),
    load("titles", "ranked"),
    load("glance"),
    load("makers", naming()),
    filterFor(filtersInForce()),
  ]);
  const [{ all }, { genres }, file, { names }, filter] = await Promise.all(asked);
  const read = all.filter(({ id }) => entries.get(id)?.status === "read");
  /** @type {Voted[]} */
  const voted = all
    .map((title) => ({ title, vote: (entries.get(title.id)?.vote ?? 0) / 10, mean: file.mean[title.position] / 100 }))
    .filter(({ vote }) => vote);
  const ownMean = average(voted.map(({ vote }) => vote));
  const kept = new Set(filter(voted.map(({ title }) => title)));
  const keptOfTop = new Set(filter(all.slice(0, TOP)));
  const nameable = voted.filter(({ title }) => kept.has(title));

  /** The best of those with two votes or more, in the order of their mean. @param {TopicKind} kind @returns {Favourite[]} */
  function favourites(kind) {
    const topicsOf = file[kind];
    /** @type {Map<number, number[]>} */
    const votesBy = new Map();
    for (const { title, vote } of voted) {
      for (const id of topicsOf[title.position]) votesBy.set(id, [...(votesBy.get(id) ?? []), vote]);
    }
    /** @param {number[]} votes */
    const standing = (votes) => (sum(votes) + ORDINARY_VOTES * ownMean) / (votes.length + ORDINARY_VOTES);
    return [...votesBy]
      .filter(([, votes]) => votes.length > 1 && average(votes) >= ownMean - 1e-9)
      .sort(([, a], [, b]) => standing(b) - standing(a) || b.length - a.length)
      .map(([id, votes]) => {
        const name = kind === "tag" ? genres[language][id] : names[topicCode(kind, id)];
        return {
          kind,
          id,
          name,
          hasPage: file.with_pages[kind].includes(id),
          count: votes.length,
          mean: average(votes),
        };
      })
      .filter(({ name }) => name)
      .slice(0, FAVOURITES)
      .sort((a, b) => b.mean - a.mean);
  }

  /** The votes furthest above (1) or below (-1) everyone's, by a point at least. @param {number} sign */
  function boldest(sign) {
    const lead = (/** @type {Voted} */ { vote, mean }) => sign * (vote - mean);
    return nameable
      .filter((one) => lead(one) >= 1)
      .sort((a, b) => lead(b) - lead(a))
      .slice(0, BOLD_OPINIONS);
  }

  return {
    readCount: [...entries.values()].filter(({ status }) => status === "read").length,
    rankedCount: read.length,
    tally: filter.tally(voted.map(({ title }) => title)),
    best: nameable.toSorted((a, b) => b.vote - a.vote).slice(0, BEST),
    hours: Math.round(sum(read.map(({ position, length }) => file.minutes[position] || CLASS_MINUTES[length])) / 60),
    voted,
    isNameable: (/** @type {Title} */ title) => kept.has(title) || keptOfTop.has(title),
    ownMean,
    othersMean: average(voted.map(({ mean }) => mean)),
    top: all.slice(0, TOP).map((title) => ({ title, isRead: read.includes(title) })),
    favourites: { developer: favourites("developer"), person: favourites("person"), tag: favourites("tag") },
    above: boldest(1),
    below: boldest(-1),
  };
}
