// Sorts and filters the ranking. Without a query the page's own rows stand, and nothing is loaded.

import { followAddress, queryWith } from "./address.js";
import { byline, pictured } from "./cards.js";
import { load, loadTitles, once } from "./data.js";
import { $, $$, el, say } from "./dom.js";
import { connectFilters, filterFor } from "./filters.js";
import { _, ngettext } from "./i18n.js";
import { pageLinks } from "./pager.js";
import { recall } from "./storage.js";

const FIRST_ROWS = 20;

const table = $(".ranking");
const form = $(".toolbar");
const { method } = table.dataset;
const pageSize = Number(table.dataset.pageSize);
const headings = $$("[data-sort]", table);
const columns = headings.map((link) => link.dataset.sort);

const loadRanking = once(async () => {
  const [titles, { id, rank, score, previous }] = await Promise.all([loadTitles(), load(`ranks/${method}`)]);
  return Array.from(id, (one, i) => ({ ...titles.get(one), rank: rank[i], score: score[i], previous: previous?.[i] }))
    .filter((title) => title.id && title.rank)
    .sort((a, b) => a.rank - b.rank);
});

const LAST = 1e9;
const ascending = (value) => (a, b) => value(a) - value(b);
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const ORDERS = new Map([
  ["votes", ascending((title) => -title.votes)],
  ["newest", ascending((title) => -title.year)],
  ["oldest", ascending((title) => title.year || LAST)],
  ["name", (a, b) => collator.compare(a.name, b.name)],
  ["above", ascending((title) => (title.vndb ? title.rank - title.vndb : LAST))],
  ["below", ascending((title) => (title.vndb ? title.vndb - title.rank : LAST))],
  ...columns.map((key) => [key, ascending((title) => title[key] || LAST)]),
]);

function change(places, [up, down]) {
  return places ? el("small", { class: places > 0 ? "up" : "down" }, places > 0 ? up : down, Math.abs(places)) : null;
}

function row(title) {
  const range = method === "strength" && el("small", {}, `${title.low}–${title.high}`);
  const movement = title.previous === 0 ? el("small", { class: "up" }, _("new")) : change(title.previous - title.rank, "▲▼");
  return el(
    "tr",
    {},
    el("th", {}, title.rank, range, movement),
    el("td", {}, pictured(title), el("small", {}, byline(title))),
    el("td", {}, title.score),
    columns.map((key) => el("td", {}, title[key] || "–", key === "vndb" && change(title.vndb && title.vndb - title.rank, "+−"))),
  );
}

async function turnTo(page) {
  await go({ page });
  $("#status").focus({ preventScroll: true });
  $(".status").scrollIntoView();
}

// The page's own rows lack the reader's choice of names, and a lesser method has no further pages of its own.
let ownRowsStand = !recall("naming") && !("partial" in table.dataset);

const go = followAddress(async (query, isStale) => {
  const order = query.get("sort");
  const asksForSomething = [...query].some(([name, value]) => value && (name === "page" || $$("[name]", form).some((control) => control.name === name)));
  for (const tab of $$(".tabs a:not(.more)")) tab.search = queryWith({ page: "", sort: columns.includes(order) ? "" : order });
  for (const link of headings) link.parentNode.ariaSort = link.dataset.sort === order ? "ascending" : null;
  if (ownRowsStand && !asksForSomething) return showFilters(query);

  ownRowsStand = false;
  table.ariaBusy = true;
  const needed = Promise.all([loadRanking(), filterFor(query), showFilters(query)]);
  const [ranking, filter] = await needed.finally(() => (table.ariaBusy = null));
  if (isStale()) return;
  const titles = filter(ranking);
  if (ORDERS.has(order)) titles.sort(ORDERS.get(order));

  const pageCount = Math.ceil(titles.length / pageSize);
  const wanted = parseInt(query.get("page")) || (asksForSomething ? 1 : Number(table.dataset.page));
  const page = Math.max(1, Math.min(wanted, pageCount));
  const shown = titles.slice((page - 1) * pageSize, page * pageSize);
  // At the top of the table, the rows on the screen are painted before the others are made.
  const atOnce = table.getBoundingClientRect().top > 0 ? FIRST_ROWS : pageSize;
  table.tBodies[0].replaceChildren(...shown.slice(0, atOnce).map(row));
  requestAnimationFrame(() => setTimeout(() => isStale() || table.tBodies[0].append(...shown.slice(atOnce).map(row))));
  $(".pager").replaceChildren(...pageLinks(page, pageCount, turnTo));
  say(titles.length ? ngettext("%(n)s title", "%(n)s titles", titles.length) : _("No title matches these filters."));
});
const showFilters = connectFilters(form, go);

for (const link of headings) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go({ sort: link.parentNode.ariaSort ? "" : link.dataset.sort, page: "" });
  });
}
// A failure here is reported when the data is needed.
for (const type of ["focusin", "pointerdown"]) form.addEventListener(type, () => loadRanking().catch(() => {}), { once: true });
addEventListener("readerlist", () => go());
