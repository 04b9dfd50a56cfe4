// What each filter keeps. The filters themselves are listed in generator/vnrank/site/filters.py.

import { idsIn, topicCode } from "../core/addresses.js";
import { FILTERS, LABELS } from "../core/contract.js";
import { language, load, loadShard, naming } from "../core/data.js";
import { _, isFormOf, translated } from "../core/i18n.js";
import { currentQuery, entry } from "../core/query.js";
import { isKnown, statusOf } from "../reader/list.js";
import { preferences } from "../reader/preferences.js";
import { oneASeries } from "./titles.js";

/** @import { TopicKind } from "../core/addresses.js" */
/** @import { Filter } from "../core/contract.js" */
/** @import { Group } from "./titles.js" */
/** @typedef {(id: number) => number[] | undefined} Test A title's editions that pass, or [0] if it is not about editions. */

// Search does not offer this tag, since the filters have a menu for it, but shared links may hold it.
const NO_ADULT_SCENES = "g235";
const WHOLE_TITLE = [0];
/** The filters that depend on the reader. @type {Record<string, (id: number) => boolean>} */
const OWN_TESTS = { unread: (id) => !isKnown(id), wishlist: (id) => statusOf(id) === "wishlist" };

/** @param {Filter} filter @returns {TopicKind | undefined} */
export const topicKindOf = ({ control }) =>
  control === "developer" || control === "person" || control === "tag" ? control : undefined;

/** `query` laid over the reader's preferences. Its language and platform win, and so does a tag that it asks for. What
 * it avoids is avoided too, so no link shows more adult content than the reader chose. @param {URLSearchParams} [query] */
export function filtersInForce(query = currentQuery()) {
  const inForce = new URLSearchParams(query);
  for (const [key, value] of entry().isLifted ? [] : preferences()) {
    if (key === "without") {
      const avoided = idsIn(value).filter((id) => !idsIn(query.get("tag")).includes(id));
      if (avoided.length) inForce.set(key, idsIn(`${avoided},${query.get(key) ?? ""}`).join());
    } else if (!query.has(key)) inForce.set(key, value);
  }
  return inForce;
}

/** The filters in `query` with their values, less those that can mean nothing, such as length=9. @param {URLSearchParams} query */
export function activeFilters(query) {
  /** @param {Filter} filter @param {string} value */
  function meansSomething(filter, value) {
    if (filter.key === "role") return idsIn(query.get("staff")).length;
    if (filter.control === "boxes") return idsIn(value).some((length) => LABELS.lengths[length]);
    return topicKindOf(filter) ? idsIn(value).length : filter.control !== "number" || Number.isFinite(Number(value));
  }
  const given = FILTERS.map((filter) => /** @type {const} */ ([filter, query.getAll(filter.key).at(-1) ?? ""]));
  return new Map(given.filter(([filter, value]) => value && meansSomething(filter, value)));
}

/** Whether the reader's own list chooses or orders the titles. @param {URLSearchParams} query */
export const goesByList = (query) =>
  query.get("sort") === "taste" || FILTERS.some(({ key, needs_list }) => needs_list && query.has(key));

/** A topic that the site does not name goes by VNDB's code. With `roles`, a person has only their titles in those.
 * @param {TopicKind} kind @param {number} id @param {Group} [group] @param {string[]} [roles] */
export async function loadTopic(kind, id, group = "ranked", roles) {
  const file = await loadShard("topics", id, group, kind);
  const [at, code] = [file.codes.indexOf(id), topicCode(kind, id)];
  let unnamed = code === NO_ADULT_SCENES ? _("No adult scenes") : _("%(code)s on VNDB", { code });
  if (kind === "tag" && at < 0) unnamed = _("%(code)s, which this site cannot filter by", { code });
  const name = file.names[kind === "tag" ? language : naming()]?.[at];
  const bits = file.role_names.reduce((sum, role, i) => (roles?.includes(role) ? sum + (1 << i) : sum), 0);
  return {
    name: name ?? unnamed,
    isNamed: Boolean(name),
    ids: new Set(roles ? file.ids[at]?.filter((_id, i) => file.roles[at][i] & bits) : file.ids[at]),
    concealedIds: new Set(file.concealed_ids[at]),
  };
}

/** @param {TopicKind} kind @param {string | null} ids @param {Group} [group] @param {string[]} [roles] */
export const topicsIn = (kind, ids, group, roles) =>
  Promise.all(idsIn(ids).map((id) => loadTopic(kind, id, group, roles)));

/** The file that has the codes which `value` names. @param {Filter} filter @param {string} value @param {Group} [group] */
function loadHolders({ key, parts }, value, group = "ranked") {
  const letters = Math.abs(Number.parseInt(value.slice(0, 3), 36)) || 0;
  return load("holders", group, parts ? `${key}/${letters % parts}` : key);
}

/** What a menu or a box calls `code`; or "" if it has no such choice. @param {Filter} filter @param {string} code */
export async function nameOfChoice(filter, code) {
  const names = filter.choices ? (await loadHolders(filter, code)).names[language] : filter.options;
  return translated(Object.entries(names).find(([own]) => own.toLowerCase() === code.toLowerCase())?.[1] ?? "");
}

/** Whether a filter's `value` takes in `code`.
 * @param {Filter} filter @param {string} value @param {string} code */
function takesIn({ control, match }, value, code) {
  if (control === "number") return match === "least" ? Number(code) >= Number(value) : Number(code) <= Number(value);
  if (control === "menu") return isFormOf(code, value);
  return control !== "boxes" || idsIn(value).includes(Number(code));
}

/** @param {(id: number) => boolean} passes @returns {Test} */
const ofTitles = (passes) => (id) => (passes(id) ? WHOLE_TITLE : undefined);

/** @param {Filter} filter @param {string} value @param {Group[]} groups @param {URLSearchParams} query @returns {Promise<Test>} */
async function testOf(filter, value, groups, query) {
  const kind = topicKindOf(filter);
  if (kind) {
    const roles = kind === "person" ? query.get("role")?.toLowerCase().split(",") : undefined;
    const byGroup = await Promise.all(groups.map((group) => topicsIn(kind, value, group, roles)));
    const every = byGroup.flat();
    if (filter.match === "none")
      return ofTitles((id) => !every.some((own) => own.ids.has(id) || own.concealedIds.has(id)));
    const how = filter.match === "all" ? "every" : "some";
    return ofTitles((id) => byGroup.some((topics) => topics[how]((own) => own.ids.has(id))));
  }
  if (!filter.codes) return ofTitles(OWN_TESTS[filter.key] ?? (() => true));
  /** @type {Map<number, number[]>} */
  const kept = new Map();
  for (const { codes, ids, editions } of await Promise.all(groups.map((group) => loadHolders(filter, value, group)))) {
    for (const [at, code] of codes.entries()) {
      if (!takesIn(filter, value, code)) continue;
      ids[at].forEach((id, i) => void (kept.get(id)?.push(editions[at][i]) ?? kept.set(id, [editions[at][i]])));
    }
  }
  return (id) => kept.get(id);
}

/** Gives a function that names the filters in `query` which exclude a title of `groups`; none if it passes. Where each
 * filter on editions has one, but no edition meets them all, it names them all. Its `passes` is the quicker test.
 * @param {URLSearchParams} query @param {Group[]} groups */
export async function judgeFor(query, groups) {
  const active = [...activeFilters(query)];
  const tests = await Promise.all(active.map(([filter, value]) => testOf(filter, value, groups, query)));
  const every = active.map(([filter], i) => ({ filter, test: tests[i] }));
  /** @param {(filter: Filter) => boolean} [counts] */
  return (counts = () => true) => {
    const own = every.filter(({ filter }) => counts(filter));
    const joint = own.filter(({ filter }) => filter.of === "edition");
    /** @param {number} id @param {number} edition */
    const isMet = (id, edition) => joint.every(({ test }) => test(id)?.includes(edition));
    /** @param {number} id */
    const passes = (id) =>
      own.every(({ test }) => test(id)) && (joint.length < 2 || joint[0].test(id)?.some((one) => isMet(id, one)));
    /** @param {number} id */
    function against(id) {
      const failed = own.filter(({ test }) => !test(id));
      return (failed.length || passes(id) ? failed : joint).map(({ filter }) => filter);
    }
    return Object.assign(against, { passes });
  };
}

/** A function that takes titles of `group` in order of merit, and keeps those that pass the filters in `query`. Its
 * `tally` counts those, and how many more the preferences hide. @param {URLSearchParams} query @param {Group} [group] */
export async function filterFor(query, group = "ranked") {
  const judge = await judgeFor(query, [group]);
  /** @param {ReturnType<typeof judge>} judged */
  function keeper({ passes }) {
    /** @template {{id: number, series: number}} Item @param {Item[]} titles */
    return (titles) => {
      const kept = titles.filter(({ id }) => passes(id));
      // This filter needs the whole list, and so comes after the others.
      return query.has("series") ? oneASeries(kept) : kept;
    };
  }
  const [keep, keepIfLifted] = [keeper(judge()), keeper(judge((filter) => !filter.is_preference))];
  /** @param {{id: number, series: number}[]} titles */
  function tally(titles) {
    const count = keep(titles).length;
    return { count, hidden: keepIfLifted(titles).length - count };
  }
  return Object.assign(keep, { tally });
}
