// Makes any page obey the filters in force. A list with `data-obeys` hides the titles that they exclude, one with
// `data-marks` says why they do, and links to other lists take the address's filters along.

import { idsIn, leadsToList, root, yearAddress } from "../core/addresses.js";
import { $, $$, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { currentQuery, followQuery, searchOf } from "../core/query.js";
import { activeFilters, filtersInForce, judgeFor } from "./filters.js";
import { reasonsFor, showChips, showInForce } from "./in-force.js";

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

/** Each entry of `list` with its title: the first that it names. A title with no page here is unranked.
 * @param {HTMLElement} list */
function entriesOf(list) {
  /** @type {Map<HTMLElement, {id: number, cite: HTMLElement, isUnranked: boolean}>} */
  const entries = new Map();
  for (const cite of $$("cite[data-id]", list)) {
    const item = /** @type {HTMLElement | null} */ (cite.closest("li, dd, tr"));
    const isUnranked = cite.closest("a")?.href.startsWith(root) === false;
    if (item && list.contains(item) && !entries.has(item) && !cite.closest(".order"))
      entries.set(item, { id: Number(cite.dataset.id), cite, isUnranked });
  }
  return [...entries].map(([item, title]) => ({ item, ...title }));
}

/** @param {{isUnranked: boolean}[]} entries @returns {Group[]} */
const groupsOf = (entries) => (entries.some((own) => own.isUnranked) ? ["ranked", "mentioned"] : ["ranked"]);

/** @param {() => boolean} isStale */
async function hideExcluded(isStale) {
  const lists = $$("[data-obeys]").map((list) => ({ list, entries: entriesOf(list) }));
  const every = lists.flatMap(({ entries }) => entries);
  if (!lists.length) return;
  const judge = await judgeFor(filtersInForce(), groupsOf(every));
  if (isStale()) return;
  const [against, othersAgainst] = [judge(), judge((filter) => !filter.is_preference)];
  for (const { item, id } of every) item.classList.toggle("excluded", against(id).length > 0);
  for (const { list, entries } of lists) {
    const isEmptied = entries.length > 0 && entries.every(({ id }) => against(id).length);
    if (isEmptied) list.dataset.emptied = _("Your filters hide all of these.");
    else delete list.dataset.emptied;
  }
  const ids = [...new Set(every.map(({ id }) => id))];
  const count = ids.filter((id) => !against(id).length).length;
  // A page whose script makes its main list counts that one.
  if (!document.querySelector("[data-refilled], [data-own-count]"))
    showInForce({ count, hidden: ids.filter((id) => !othersAgainst(id).length).length - count });
  dispatchEvent(new Event("obeyed"));
}

/** @param {() => boolean} isStale */
async function markExcluded(isStale) {
  const entries = $$("[data-marks]").flatMap(entriesOf);
  if (!entries.length) return;
  const reasonOf = await reasonsFor(groupsOf(entries));
  if (isStale()) return;
  for (const mark of $$("[data-marks] .outside")) mark.remove();
  for (const { cite, id } of entries) {
    const text = reasonOf(id) && _("Outside your preferences (%(reason)s)", { reason: reasonOf(id) });
    if (text) (cite.closest("a") ?? cite).after(el("small", { class: "outside" }, text));
  }
}

/** @param {import("../core/query.js").Turn} turn */
async function obey({ isStale }) {
  carryFilters();
  if (!document.querySelector(".in-force, [data-obeys], [data-marks]")) return;
  // A form shows the chips itself.
  const ofForm = $(".filters") ? null : showChips();
  await Promise.all([hideExcluded(isStale), markExcluded(isStale), ofForm]);
  if (!isStale()) document.documentElement.classList.add("obeyed");
}

followQuery(obey, undefined, { isQuiet: true });
// Scripts make some links later.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, carryFilters, { capture: true });
