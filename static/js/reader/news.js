// What has come out or been translated that concerns the reader: a wish, their series, or a maker whom they rate highly.

import { isFormOf } from "../core/i18n.js";
import { recall, remember } from "../core/storage.js";
import { average, isMet, meanVote, VISITS } from "./list.js";

/** @import { Arrival, News } from "../core/contract.js" */
/** @import { Title } from "../titles/titles.js" */
/** @import { GoingOn } from "./going-on.js" */
/** @import { Entries } from "./list.js" */
/** @typedef {{title: Title, arrival: Arrival, maker?: string}} Item `maker` is set if that is why it is news. */

// A favourite maker's mean vote is half a point above the reader's, but no lower than 7, and 8.5 is always enough.
const [LEAD, LEAST_MEAN, SURE_MEAN] = [5, 70, 85];
// With one vote to go on, it must be this high.
const LEAST_LONE_VOTE = 90;

/** @param {Arrival} arrival */
const keyOf = ({ id, language }) => `${id}${language}`;

/** The date of the data that the reader saw before today's, or 0, and a test of whether an arrival was not in it. A date
 * cannot tell, since much is entered on VNDB after its release. Both stay so all day, through any reload.
 * @param {News} news @param {boolean} isSeen Whether this counts as a visit. */
export function lastVisit({ today, lately, arrivals }, isSeen) {
  /** @type {{before?: number, arrivedBefore?: string, latest?: number, arrived?: string}} */
  let visits = recall(VISITS) ?? {};
  if (today > (visits.latest ?? 0)) {
    const arrived = arrivals.map(keyOf).join();
    visits = { before: visits.latest, arrivedBefore: visits.arrived, latest: today, arrived };
    if (isSeen) remember(VISITS, visits);
  }
  const [date, known] = [visits.before ?? 0, new Set(visits.arrivedBefore?.split(","))];
  /** @param {Arrival} arrival */
  const isNew = (arrival) => (known.size ? !known.has(keyOf(arrival)) : arrival.released > (date || lately));
  return { date, isNew };
}

/** By the id of an arrival, the name of the maker of it whom the reader rates highest. @param {News} news @param {Entries} entries */
function favouriteMakers({ maker_names, ranked_ids, arrived_ids }, entries) {
  const least = Math.min(SURE_MEAN, Math.max(LEAST_MEAN, meanVote(entries) + LEAD));
  const liked = ranked_ids.flatMap((ids, maker) => {
    const votes = [...ids].flatMap((id) => entries.get(id)?.vote ?? []);
    const mean = average(votes);
    return mean >= (votes.length > 1 ? least : LEAST_LONE_VOTE) ? [{ maker, mean }] : [];
  });
  liked.sort((a, b) => a.mean - b.mean);
  return new Map(liked.flatMap(({ maker }) => [...arrived_ids[maker]].map((id) => [id, maker_names[maker]])));
}

/** What is new to the reader first, then the latest, and each title once. A maker's work is left out if it needs another
 * that the reader has not begun.
 * @param {News} news @param {(arrival: Arrival) => boolean} isNew @param {Entries} entries @param {GoingOn} series
 * @param {string} ownLanguage @param {(id: number) => Title | undefined} titleOf */
export function newsFor(news, isNew, entries, series, ownLanguage, titleOf) {
  const makers = favouriteMakers(news, entries);
  /** @type {Map<number, Item>} */
  const items = new Map();
  for (const arrival of news.arrivals.toReversed().sort((a, b) => Number(isNew(b)) - Number(isNew(a)))) {
    const { id, language } = arrival;
    const [title, entry, maker] = [titleOf(id), entries.get(id), makers.get(id)];
    if (!title || items.has(id) || isMet(entry) || (language && !isFormOf(language, ownLanguage))) continue;
    const isAwaited = entry?.status === "wishlist" || series.stepTo.has(id) || series.unreadBefore(id);
    if (isAwaited) items.set(id, { title, arrival });
    else if (maker && series.standsAlone(title)) items.set(id, { title, arrival, maker });
  }
  return [...items.values()];
}
