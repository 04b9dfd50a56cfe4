// What each filter in the address keeps.

import { idsIn } from "../core/addresses.js";
import { isKnown, statusOf } from "../reader/list.js";
import { oneASeries } from "./titles.js";
import { loadChosen, loadTopic } from "./topics.js";

/** @import { TopicKind } from "../core/addresses.js" */
/** @import { Title } from "./titles.js" */
/** @typedef {(title: Title) => unknown} Test */

/** @type {Record<string, TopicKind>} */
export const TOPIC_FILTERS = { developer: "developer", staff: "person", tag: "tag", without: "tag" };

/** @param {string} name @param {string | null} ids */
export const topicsIn = (name, ids) => Promise.all(idsIn(ids).map((id) => loadTopic(TOPIC_FILTERS[name], id)));

/** @param {string} ids */
const lengthsIn = (ids) => idsIn(ids).filter((length) => length >= 1 && length <= 5);

/** @param {string} code @param {string} name @returns {Promise<Test>} */
async function chosen(code, name) {
  const positions = await loadChosen(name, code);
  return (title) => positions.has(title.position);
}

/** @param {string} ids @param {string} name @returns {Promise<Test>} */
async function byAny(ids, name) {
  const topics = await topicsIn(name, ids);
  return (title) => topics.some((topic) => topic.titles.has(title.position));
}

/** From a filter's value, the test that a title must pass. @type {Record<string, (value: string, name: string) => Test | Promise<Test>>} */
const FILTERS = {
  lang: chosen,
  origin: chosen,
  platform: chosen,
  developer: byAny,
  staff: byAny,
  async tag(ids, name) {
    const tags = await topicsIn(name, ids);
    return (title) => tags.every((tag) => tag.titles.has(title.position));
  },
  async without(ids, name) {
    const tags = await topicsIn(name, ids);
    return ({ position }) => !tags.some((tag) => tag.titles.has(position) || tag.concealed.has(position));
  },
  length(ids) {
    const lengths = lengthsIn(ids);
    return (title) => lengths.includes(title.length);
  },
  votes: (least) => (title) => title.votes >= Number(least),
  from: (year) => (title) => title.year && title.year >= Number(year),
  to: (year) => (title) => title.year && title.year <= Number(year),
  allages: () => (title) => title.is("allAges"),
  noadult: () => (title) => !title.is("adult") && !title.is("mainlyAdult"),
  notmainlyadult: () => (title) => !title.is("mainlyAdult"),
  free: () => (title) => title.is("free"),
  wayin: () => (title) => title.is("isWayIn"),
  unread: () => (title) => !isKnown(title.id),
  wishlist: () => (title) => statusOf(title.id) === "wishlist",
  // This one needs the whole list, and is applied after the others.
  series: () => () => true,
};

/** @param {string} name @param {string} value */
function meansSomething(name, value) {
  if (name === "length") return lengthsIn(value).length > 0;
  if (name in TOPIC_FILTERS) return idsIn(value).length > 0;
  return !["votes", "from", "to"].includes(name) || Number.isFinite(Number(value));
}

/** The filters in `query`, less those with a value that can mean nothing, such as length=9. @param {URLSearchParams} query */
export function activeFilters(query) {
  return new Map([...query].filter(([name, value]) => Object.hasOwn(FILTERS, name) && meansSomething(name, value)));
}

/** A function that takes titles in order of merit, and keeps those that pass the filters in `query`.
 * @param {URLSearchParams} query */
export async function filterFor(query) {
  const active = activeFilters(query);
  const tests = await Promise.all([...active].map(([name, value]) => FILTERS[name](value, name)));
  /** @template {Title} Item @param {Item[]} titles */
  return (titles) => {
    const kept = titles.filter((title) => tests.every((test) => test(title)));
    return active.has("series") ? oneASeries(kept) : kept;
  };
}
