// Makes any page obey the filters in force. A list with `data-obeys` hides the titles that they exclude, one with
// `data-marks` says why they do, and links to other lists take the address's filters along.

import { idsIn, leadsToList, root, yearAddress } from "../core/addresses.js";
import { once, script } from "../core/data.js";
import { $, $$, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { currentQuery, followQuery, searchOf } from "../core/query.js";
import { activeFilters, filtersInForce, judgeFor } from "./filters.js";
import { outsideNotesFor, showChips, showInForce } from "./in-force.js";
import { oneASeries } from "./titles.js";

/** @import { Group } from "./titles.js" */

// Links within the page, and those by which a reader starts afresh.
const LEFT_ALONE = "[href^='#'], [href^='?'], .brand, .search a, .menu a, [data-own-filters]";
/** What each link asked for itself, and what was written in its place. @type {WeakMap<Element, {own: string, written: string}>} */
const carried = new WeakMap();

/** A link's own filters win, as does a year's page, but its tag is added to the reader's. */
function carryFilters() {
  const asked = [...activeFilters(currentQuery())].map(([{ key }, value]) => [key, value]);
  for (const link of document.querySelectorAll("a")) {
    const before = carried.get(link);
    if (!asked.length && !before) continue;
    if (!leadsToList(link.href) || link.matches(LEFT_ALONE)) continue;
    const own = before?.written === link.search ? before.own : link.search;
    const query = new URLSearchParams(Object.fromEntries([...asked, ...new URLSearchParams(own)]));
    const isYear = link.href.startsWith(yearAddress(Number(link.pathname.split("/").at(-2))));
    for (const key of isYear ? ["from", "to"] : []) query.delete(key);
    if (query.has("tag")) query.set("tag", idsIn(`${currentQuery().get("tag") ?? ""},${query.get("tag")}`).join());
    link.search = searchOf(query);
    carried.set(link, { own, written: link.search });
  }
}

/** A title with no page here is unranked. @param {HTMLElement} item @param {HTMLElement} cite */
const entryOf = (item, cite) => ({
  item,
  cite,
  id: Number(cite.dataset.id),
  isUnranked: cite.closest("a")?.href.startsWith(root) === false,
});

/** Each item of `list` with its title: the first that it names, or with `data-obeys="all"` each of them.
 * @param {HTMLElement} list */
function entriesOf(list) {
  const seen = new Set();
  return $$("cite[data-id]", list).flatMap((cite) => {
    const item = /** @type {HTMLElement | null} */ (cite.closest("li, dd, tr"));
    if (!item || !list.contains(item) || seen.has(item) || cite.closest(".order")) return [];
    if (list.dataset.obeys !== "all") seen.add(item);
    return [entryOf(item, cite)];
  });
}

/** @param {{isUnranked: boolean}[]} entries @returns {Group[]} */
const groupsOf = (entries) => (entries.some((own) => own.isUnranked) ? ["ranked", "mentioned"] : ["ranked"]);

/** Gives a function that finds the ids for which a list has a better ranked title of the same series. */
async function seriesRepeats() {
  const { all } = await (await script(import("./order.js"))).loadOrder();
  return (/** @type {number[]} */ ids) => {
    const listed = new Set(ids);
    const ranked = all.filter(({ id }) => listed.has(id));
    const best = new Set(oneASeries(ranked));
    return ranked.filter((own) => !best.has(own)).map(({ id }) => id);
  };
}

/** @param {() => boolean} isStale */
async function hideExcluded(isStale) {
  const lists = $$("[data-obeys]").map((list) => ({ list, entries: entriesOf(list) }));
  const [every, query] = [lists.flatMap(({ entries }) => entries), filtersInForce()];
  if (!lists.length) return;
  const [judge, repeatsIn] = await Promise.all([
    judgeFor(query, groupsOf(every)),
    query.has("series") ? seriesRepeats() : null,
  ]);
  if (isStale()) return;
  /** The entries that stay, of all the lists. @param {ReturnType<typeof judge>} against */
  const keptBy = (against) =>
    lists.flatMap(({ entries }) => {
      const failed = new Set(entries.filter(({ id }) => against(id).length).map(({ item }) => item));
      const passing = entries.filter(({ item }) => !failed.has(item));
      const repeats = new Set(repeatsIn?.(passing.map(({ id }) => id)));
      return passing.filter(({ id }) => !repeats.has(id));
    });
  const [kept, keptIfLifted] = [keptBy(judge()), keptBy(judge((filter) => !filter.is_preference))];
  const shown = new Set(kept.map(({ item }) => item));
  for (const { item } of every) item.classList.toggle("excluded", !shown.has(item));
  for (const { list, entries } of lists) {
    const isEmptied = entries.length > 0 && !entries.some(({ item }) => shown.has(item));
    if (isEmptied) list.dataset.emptied = _("Your filters hide all of these.");
    else delete list.dataset.emptied;
  }
  const [count, countIfLifted] = [kept, keptIfLifted].map((own) => new Set(own.map(({ id }) => id)).size);
  // A page whose script makes its main list counts that one.
  if (!document.querySelector("[data-refilled], [data-own-count]:not([hidden])"))
    showInForce({ count, hidden: Math.max(0, countIfLifted - count) });
  dispatchEvent(new Event("obeyed"));
}

/** @param {() => boolean} isStale */
async function markExcluded(isStale) {
  const entries = $$("[data-marks]").flatMap(entriesOf);
  if (!entries.length) return;
  const noteOn = await outsideNotesFor(groupsOf(entries));
  if (isStale()) return;
  for (const mark of $$("[data-marks] .outside")) mark.remove();
  for (const { cite, id } of entries) {
    const text = noteOn(id);
    if (text) (cite.closest("a") ?? cite).after(el("small", { class: "outside" }, text));
  }
}

/** Kept, since a list that a script makes comes in several steps. */
const judgeOnce = once((key) => {
  const [groups, query] = key.split("?");
  return judgeFor(new URLSearchParams(query), /** @type {Group[]} */ (groups.split(",")));
});

/** That a series began with an excluded title is no use to the reader, on any card or row. */
async function hideBeginnings() {
  const notes = $$(":is(li, tr) .began").map((note) => entryOf(note, $("cite", note)));
  const query = String(filtersInForce());
  if (!notes.length) return;
  const against = (await judgeOnce(`${groupsOf(notes)}?${query}`))();
  if (query === String(filtersInForce()))
    for (const { item, id } of notes) item.classList.toggle("excluded", against(id).length > 0);
}

/** @param {import("../core/query.js").Turn} turn */
async function obey({ isStale }) {
  carryFilters();
  if (!document.querySelector(".in-force, [data-obeys], [data-marks], .began")) return;
  // A form that is in view shows the chips itself.
  const ofForm = $(".filters:not([hidden] *)") ? null : showChips();
  await Promise.all([hideExcluded(isStale), markExcluded(isStale), hideBeginnings(), ofForm]);
  if (!isStale()) document.documentElement.classList.add("obeyed");
}

followQuery(obey, undefined, { isQuiet: true });
// A list that needs the same data reports its failure.
new MutationObserver(() => hideBeginnings().catch(() => {})).observe($("main"), { childList: true, subtree: true });
// Scripts make some links later.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, carryFilters, { capture: true });
