// Sorts and filters the ranking. Without a query the page's own rows stand, and nothing is loaded.

import { forYouAddress } from "../core/addresses.js";
import { DataError, once } from "../core/data.js";
import { $, $$, el, field, nameTab } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { currentQuery, followQuery, queryWith } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { recall, remember } from "../core/storage.js";
import { readerList } from "../reader/list.js";
import { titleCount } from "../titles/cards.js";
import { connectFilters } from "../titles/filter-form.js";
import { activeFilters, filterFor, topicsIn } from "../titles/filters.js";
import { loadRanking, loadSides, pageLinks, row } from "../titles/rows.js";

/** @import { Ranked, Sides } from "../titles/rows.js" */
/** @import { Title } from "../titles/titles.js" */

const FIRST_ROWS = 20;
const LAST = 1e9;

const table = $(".ranking");
const body = $("tbody", table);
const method = table.dataset.method ?? "";
const pageSize = Number(table.dataset.pageSize);
const headings = $$("[data-sort]", table);
const columns = headings.map((link) => link.dataset.sort ?? "").filter((key) => key !== "vndb");
const ownHeading = $("h1").textContent;
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const loadOwnRanking = once(() => loadRanking(method, "moves" in table.dataset));

/** Each order as the number that titles ascend by. @type {Map<string | null, (title: Ranked) => number>} */
const ORDERS = new Map([
  ["votes", (title) => -title.votes],
  ["newest", (title) => -title.year],
  ["oldest", (title) => title.year || LAST],
  ["above", (title) => (title.vndb ? title.place - title.vndb : LAST)],
  ["below", (title) => (title.vndb ? title.vndb - title.place : LAST)],
  ["vndb", (/** @type {Ranked} */ title) => title.vndb || LAST],
]);

/** The reader's predicted votes, if they have a list that allows any. */
async function loadTaste() {
  const list = readerList();
  const { predictVotes, predictionText, tooShortText } = await import("../reader/taste.js");
  const prediction = list && (await predictVotes(list.entries));
  if (!prediction?.isPersonal) return { lack: list ? tooShortText() : _("Sorting by your taste needs your list.") };
  return {
    order: (/** @type {Title} */ title) => -prediction.vote[title.position],
    note: (/** @type {Title} */ title) => predictionText(prediction, title.position),
  };
}

/** The titles that `query` asks for, in its order. @param {URLSearchParams} query */
async function listFor(query) {
  const sort = query.get("sort") ?? "";
  const needsSides = field("#sides").checked || columns.includes(sort);
  const [ranking, filter, sides, taste] = await Promise.all([
    loadOwnRanking(),
    filterFor(query),
    /** @type {Promise<Sides> | Sides} */ (needsSides ? loadSides() : {}),
    sort === "taste" ? loadTaste() : null,
  ]);
  const titles = filter(ranking);
  const bySide = columns.includes(sort) && ((/** @type {Title} */ title) => sides[sort][title.position] || LAST);
  const order = taste?.order || bySide || ORDERS.get(sort);
  if (order) titles.sort((a, b) => order(a) - order(b) || (bySide ? a.id - b.id : 0));
  if (sort === "name") titles.sort((a, b) => collator.compare(a.name, b.name));
  return { titles, sides, taste };
}

/** A list that is filtered by a developer, a person or a tag is headed by their name. @param {URLSearchParams} query */
async function headingFor(query) {
  const asked = [topicsIn("developer", query.get("developer")), topicsIn("person", query.get("staff"))];
  const [developers, people, tagged] = await Promise.all([...asked, topicsIn("tag", query.get("tag"))]);
  const [makers, tags] = [[...developers, ...people], tagged].map((own) => own.map(({ name }) => name).join(_(", ")));
  if (makers) return _("Titles by %(name)s", { name: makers });
  return tags ? _("Titles tagged %(name)s", { name: tags }) : ownHeading;
}

/** @param {MouseEvent} event */
async function turnPage(event) {
  const page = event.target instanceof HTMLAnchorElement && new URLSearchParams(event.target.search).get("page");
  if (!page || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await go({ page });
  $("#status").focus({ preventScroll: true });
  $(".status").scrollIntoView();
}

function clear() {
  body.replaceChildren();
  $(".pager").replaceChildren();
}

// A lesser method has no further pages of its own.
let ownRowsStand = !("partial" in table.dataset);

const go = followQuery(async ({ query, isStale, isReturn }) => {
  const sort = query.get("sort");
  const asksForSomething = activeFilters(query).size > 0 || query.has("sort") || query.has("page");
  for (const tab of document.querySelectorAll("a")) if (tab.closest(".methods")) tab.search = queryWith({ page: "" });
  for (const link of headings)
    link.parentElement?.setAttribute("aria-sort", link.dataset.sort === sort ? "ascending" : "none");
  table.classList.toggle("with-vndb", ["above", "below", "vndb"].includes(sort ?? ""));
  if (ownRowsStand && !asksForSomething) return showFilters(query);

  ownRowsStand = false;
  const [{ titles, sides, taste }, heading] = await Promise.all([
    listFor(query),
    headingFor(query),
    showFilters(query),
  ]);
  if (isStale()) return;
  const pageCount = Math.ceil(titles.length / pageSize);
  const wanted = Math.floor(Number(query.get("page"))) || (asksForSomething ? 1 : Number(table.dataset.page));
  const page = Math.max(1, Math.min(wanted, pageCount));
  const shown = titles.slice((page - 1) * pageSize, page * pageSize);
  const rowOf = (/** @type {Ranked} */ title) => row(title, { method, columns, sides, note: taste?.note });

  // At the top of the table, the rows on the screen are painted before the others are made.
  const atOnce = !isReturn && table.getBoundingClientRect().top > 0 ? FIRST_ROWS : pageSize;
  body.replaceChildren(...shown.slice(0, atOnce).map(rowOf));
  requestAnimationFrame(() => setTimeout(() => isStale() || body.append(...shown.slice(atOnce).map(rowOf))));
  $(".pager").replaceChildren(...pageLinks(page, pageCount));
  $("h1").textContent = heading;
  nameTab(page > 1 ? `${heading} (${page})` : heading);
  say(titles.length ? titleCount(titles.length) : _("No title matches these filters."));
  if (taste?.lack) {
    complain(taste.lack);
    $("#status").append(" ", el("a", { href: forYouAddress() }, _("For you")));
  }
}, clear);
const showFilters = connectFilters($(".toolbar"), go);

for (const link of headings) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go({ sort: currentQuery().get("sort") === link.dataset.sort ? "" : link.dataset.sort, page: "" });
  });
}

// The two switches of the view are remembered. static/js/early.js applies them before the first paint.
for (const view of ["posters", "sides"]) {
  const box = field(`#${view}`);
  box.checked = Boolean(recall(view));
  box.addEventListener("change", () => {
    remember(view, box.checked);
    document.documentElement.classList.toggle(view, box.checked);
    if (view === "sides") go();
  });
}

async function download() {
  try {
    const [{ titles }, { downloadList }] = await Promise.all([
      listFor(currentQuery()),
      import("../titles/download.js"),
    ]);
    downloadList(titles, method);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    complain(error.message, download);
  }
}
$(".pager").addEventListener("click", turnPage);
$("#download").addEventListener("click", download);

// The data is fetched as soon as the reader reaches for a filter. A failure is reported when it is needed.
for (const type of ["focusin", "pointerdown"])
  $(".toolbar").addEventListener(type, () => loadOwnRanking().catch(() => {}), { once: true });
addEventListener("readerlist", () => go());
