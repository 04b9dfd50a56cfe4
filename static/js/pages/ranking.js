// Sorts and filters the ranking, or a year of it. Without a query the page's own rows stand, and nothing is loaded.

import { forYouAddress, pageIn } from "../core/addresses.js";
import { DataError, load, once, script } from "../core/data.js";
import { $, $$, el, field, nameTab } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { currentQuery, followQuery, queryWith } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { titleCount } from "../titles/cards.js";
import { activeFilters, filterFor, filtersInForce } from "../titles/filters.js";
import { nameList } from "../titles/heading.js";
import { showChips, showInForce } from "../titles/in-force.js";
import { loadAllIfPrivate } from "../titles/order.js";
import { loadRanking, loadSides, pageLinks, row } from "../titles/rows.js";

/** @import { Ranked, Sides } from "../titles/rows.js" */
/** @import { Sorted } from "../titles/sorting.js" */

// A phone's first screen waits only for its own titles, and a wide one is painted before the other rows are made.
const [ON_A_PHONE, ON_ANY_SCREEN] = [4, 20];

const table = $(".ranking");
const body = $("tbody", table);
const { method = "", methodName } = table.dataset;
const [pageSize, ownPage, year] = ["pageSize", "page", "year"].map((name) => Number(table.dataset[name] ?? 0));
const headings = $$("[data-sort]", table);
const columns = headings.map((link) => link.dataset.sort ?? "").filter((key) => key !== "vndb");
const ownHeading = $("h1").textContent;
const loadOwnRanking = once(() => loadRanking(method, "moves" in table.dataset));
const ownFilter = new URLSearchParams(year ? { from: `${year}`, to: `${year}` } : {});

/** @param {URLSearchParams} query */
async function wordsFor(query) {
  if (!activeFilters(query).size) return { heading: ownHeading, others: [] };
  const { heading, others } = await nameList(query, year);
  return {
    heading: methodName ? _("%(list)s, by %(method)s", { list: heading, method: methodName }) : heading,
    others,
  };
}

/** The list that `query` asks for. @param {URLSearchParams} query */
async function listFor(query) {
  const sort = query.get("sort");
  const [ranking, ofYear, filter, sorting] = await Promise.all([
    loadOwnRanking(),
    year ? filterFor(ownFilter) : null,
    filterFor(query),
    sort ? script(import("../titles/sorting.js")) : null,
    // So that it does not wait for the code that reads it.
    sort ? load("sort_keys") : null,
    loadAllIfPrivate(query),
  ]);
  const whole = ofYear?.(ranking.entries) ?? ranking.entries;
  const kept = filter(whole);
  /** @type {Sorted | undefined} */
  const sorted = await sorting?.sorted(kept, sort ?? "", columns, ranking.ranks);
  const active = [...activeFilters(query).keys()];
  const [hasPlaces, hasPreferences] = [year > 0 || active.length > 0, active.some((own) => own.is_preference)];
  return {
    entries: sorted?.entries ?? kept,
    titlesOf: ranking.titlesOf,
    /** A place goes by merit, whatever the order. */
    places: hasPlaces ? new Map(kept.map(({ id }, at) => [id, at + 1])) : undefined,
    // Without preferences nothing is hidden, and counting would take two more passes.
    tally: () => (hasPreferences ? filter.tally(whole) : { count: kept.length }),
    note: sorted?.note,
    lack: sorted?.lack,
  };
}

/** A sort by a method stays behind, as it would hide the method whose tab was chosen. @param {string} sort */
function showSort(sort) {
  const isByMethod = field("[name=sort] optgroup").querySelector(`[value="${CSS.escape(sort)}"]`);
  for (const tab of /** @type {HTMLAnchorElement[]} */ ($$(".methods a")))
    tab.search = queryWith({ page: "", sort: isByMethod ? "" : sort });
  for (const link of headings)
    link.parentElement?.setAttribute("aria-sort", link.dataset.sort === sort ? "ascending" : "none");
  table.classList.toggle("with-vndb", ["above", "below", "vndb"].includes(sort));
}

function clear() {
  body.replaceChildren();
  $(".pager").replaceChildren();
}

const afterPaint = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));

// A lesser method's page has no rows of its own.
let ownRowsStand = body.children.length > 0;

/** The rows do not wait for the code of the form and the menus. */
const loadTools = once(async () => (await script(import("../titles/list-tools.js"))).connectTools(go, shared));

const go = followQuery(async ({ query: asked, isStale, isArrival, isReturn }) => {
  const query = filtersInForce();
  // A preference counts, since it is a filter to whoever is sent the address.
  const isAnotherList = activeFilters(query).size > 0 || asked.has("sort");
  const showTools = async () => (await loadTools())(currentQuery());
  /** The list can be read while this goes on. @param {Promise<unknown>} work */
  const afterwards = (work) =>
    void work.catch(() => isStale() || complain(new DataError().message, () => location.reload()));
  showSort(asked.get("sort") ?? "");
  if (ownRowsStand && !isAnotherList && !asked.has("page")) return afterwards(showTools());

  ownRowsStand = false;
  const wantsSides = document.documentElement.classList.contains("sides");
  const [list, { heading }, sides] = await Promise.all([
    listFor(query),
    wordsFor(query),
    /** @type {Promise<Sides> | Sides} */ (wantsSides ? loadSides() : {}),
    // The chips push the rows down, so they come first.
    showChips(),
  ]);
  const pageCount = Math.ceil(list.entries.length / pageSize);
  const page = Math.max(1, Math.min(Math.floor(Number(asked.get("page"))) || (isAnotherList ? 1 : ownPage), pageCount));
  const shown = list.entries.slice((page - 1) * pageSize, page * pageSize);
  /** @param {Ranked[]} titles */
  const rowsOf = (titles) =>
    titles.map((title) =>
      row(title, { method, columns, sides, place: list.places?.get(title.id), note: list.note?.(title) }),
    );

  const isWhole = isReturn || (!isArrival && table.getBoundingClientRect().top < 0);
  const [first, second] = isWhole ? [pageSize, pageSize] : [isArrival ? ON_A_PHONE : ON_ANY_SCREEN, ON_ANY_SCREEN];
  const firstRows = rowsOf(await list.titlesOf(shown.slice(0, first)));
  if (isStale()) return;
  body.replaceChildren(...firstRows);
  table.classList.toggle("placed", Boolean(list.places));
  $(".pager").replaceChildren();
  $("h1").textContent = heading;
  nameTab(page > 1 ? `${heading} (${page})` : heading);
  say(list.entries.length ? titleCount(list.entries.length) : _("No title matches these filters."));
  showInForce(list.tally());
  if (list.lack) {
    complain(list.lack);
    $("#status").append(" ", el("a", { href: forYouAddress() }, _("For you")));
  }

  async function showOtherRows() {
    for (const entries of [shown.slice(first, second), shown.slice(second)].filter((own) => own.length)) {
      const [titles] = await Promise.all([list.titlesOf(entries), afterPaint()]);
      if (isStale()) return;
      body.append(...rowsOf(titles));
    }
    $(".pager").replaceChildren(...pageLinks(page, pageCount));
  }
  afterwards(Promise.all([showOtherRows(), showTools()]));
}, clear);

/** What Share is given: the list as it is now. */
async function shared() {
  const query = filtersInForce();
  const [list, words] = await Promise.all([listFor(query), wordsFor(query)]);
  return { ...list, ...words, fileName: year ? `best-of-${year}` : method };
}

$(".pager").addEventListener("click", async (event) => {
  const link = event.target;
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // The main ranking's own pages have their rows.
  if (ownRowsStand && !year && !methodName) return;
  event.preventDefault();
  await go({ page: pageIn(link) });
  $("#status").focus({ preventScroll: true });
  $(".tools").scrollIntoView();
});

for (const link of headings) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go({ sort: currentQuery().get("sort") === link.dataset.sort ? "" : link.dataset.sort, page: "" });
  });
}

// The data is fetched as soon as the reader reaches for a filter. A failure is reported when it is needed.
const fetchAhead = async () => {
  const { entries, titlesOf } = await loadOwnRanking();
  await titlesOf(entries.slice(0, pageSize));
};
for (const type of ["focusin", "pointerdown"])
  $(".tools").addEventListener(type, () => fetchAhead().catch(() => {}), { once: true });
