// What each filter in the address keeps. The filters themselves are listed in generator/vnrank/site/filters.py.

import { idsIn, topicCode } from "../core/addresses.js";
import { FILTERS, LABELS } from "../core/contract.js";
import { language, load, loadShard, naming } from "../core/data.js";
import { _ } from "../core/i18n.js";
import { isKnown, statusOf } from "../reader/list.js";
import { oneASeries } from "./titles.js";

/** @import { TopicKind } from "../core/addresses.js" */
/** @import { Filter } from "../core/contract.js" */
/** @import { Group, Title } from "./titles.js" */
/** @typedef {(id: number) => boolean} Test */

// Search does not offer this tag, since the filters have switches, but shared links may hold it.
const NO_ADULT_SCENES = "g235";
/** The filters that depend on the reader. @type {Record<string, Test>} */
const OWN_TESTS = { unread: (id) => !isKnown(id), wishlist: (id) => statusOf(id) === "wishlist" };

/** @param {Filter} filter @returns {TopicKind | undefined} */
export const topicKindOf = ({ control }) =>
  control === "developer" || control === "person" || control === "tag" ? control : undefined;

/** A topic that the site does not name goes by VNDB's code. @param {TopicKind} kind @param {number} id @param {Group} [group] */
export async function loadTopic(kind, id, group = "ranked") {
  const file = await loadShard("topics", id, group, kind);
  const [at, code] = [file.codes.indexOf(id), topicCode(kind, id)];
  let unnamed = code === NO_ADULT_SCENES ? _("No adult scenes") : _("%(code)s on VNDB", { code });
  if (kind === "tag" && at < 0) unnamed = _("%(code)s, which this site cannot filter by", { code });
  return {
    name: file.names[kind === "tag" ? language : naming()]?.[at] ?? unnamed,
    ids: new Set(file.ids[at]),
    concealedIds: new Set(file.concealed_ids[at]),
  };
}

/** @param {TopicKind} kind @param {string | null} ids @param {Group} [group] */
export const topicsIn = (kind, ids, group) => Promise.all(idsIn(ids).map((id) => loadTopic(kind, id, group)));

/** Whether a filter's `value` takes in `code`. A language such as zh includes zh-Hans and zh-Hant.
 * @param {Filter} filter @param {string} value @param {string} code */
function takesIn({ control, match }, value, code) {
  if (control === "number") return match === "least" ? Number(code) >= Number(value) : Number(code) <= Number(value);
  if (control === "menu") return `${code}-`.toLowerCase().startsWith(`${value}-`.toLowerCase());
  return control === "switch" || idsIn(value).includes(Number(code));
}

/** @param {Filter} filter @param {string} value @param {Group} group @returns {Promise<Test>} */
async function testOf(filter, value, group) {
  const kind = topicKindOf(filter);
  if (kind) {
    const topics = await topicsIn(kind, value, group);
    if (filter.match === "none") return (id) => !topics.some((own) => own.ids.has(id) || own.concealedIds.has(id));
    return (id) => topics[filter.match === "all" ? "every" : "some"]((own) => own.ids.has(id));
  }
  if (!filter.codes) return OWN_TESTS[filter.key] ?? (() => true);
  const { codes, ids } = await load("holders", group, filter.key);
  const kept = new Set(codes.flatMap((code, i) => (takesIn(filter, value, code) ? [...ids[i]] : [])));
  return (id) => kept.has(id);
}

/** The filters in `query` with their values, less those that can mean nothing, such as length=9. @param {URLSearchParams} query */
export function activeFilters(query) {
  /** @param {Filter} filter @param {string} value */
  function meansSomething(filter, value) {
    if (filter.control === "boxes") return idsIn(value).some((length) => LABELS.lengths[length]);
    return topicKindOf(filter) ? idsIn(value).length : filter.control !== "number" || Number.isFinite(Number(value));
  }
  const given = FILTERS.map((filter) => /** @type {const} */ ([filter, query.getAll(filter.key).at(-1) ?? ""]));
  return new Map(given.filter(([filter, value]) => value && meansSomething(filter, value)));
}

/** A function that takes titles of `group` in order of merit, and keeps those that pass the filters in `query`.
 * @param {URLSearchParams} query @param {Group} [group] */
export async function filterFor(query, group = "ranked") {
  const tests = await Promise.all([...activeFilters(query)].map(([filter, value]) => testOf(filter, value, group)));
  /** @template {Title} Item @param {Item[]} titles */
  return (titles) => {
    const kept = titles.filter(({ id }) => tests.every((test) => test(id)));
    // This filter needs the whole list, and so comes after the others.
    return query.has("series") ? oneASeries(kept) : kept;
  };
}
