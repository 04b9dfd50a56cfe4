// Refills the lists of an index, or of a tag's page, with the best titles that pass the filters in force.

import { load } from "../core/data.js";
import { $, $$ } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { say } from "../core/status.js";
import { card, titleCount } from "../titles/cards.js";
import { activeFilters, filterFor, filtersInForce } from "../titles/filters.js";
import { showChips, showInForce } from "../titles/in-force.js";
import { loadAllIfPrivate, loadOrder, loadTitlesOf } from "../titles/order.js";
import { oneASeries } from "../titles/titles.js";

const { kind = "", page = "" } = $("main").dataset;
const shelves = $$("[data-list]");
let ownListsStand = true;

function clear() {
  for (const shelf of shelves) shelf.replaceChildren();
}

followQuery(async ({ isStale }) => {
  const query = filtersInForce();
  if (!shelves.length || (ownListsStand && !activeFilters(query).size)) return showChips();

  ownListsStand = false;
  const [file, { all }, filter] = await Promise.all([
    load("topic_lists", kind, page),
    loadOrder(),
    filterFor(query),
    showChips(),
    loadAllIfPrivate(query),
  ]);
  const lists = shelves.map((shelf) => {
    const isBest = shelf.dataset.list === "best";
    const whole = Array.from(file[isBest ? "best" : "starts"][Number(shelf.dataset.at)], (position) => all[position]);
    return { shelf, isBest, whole, kept: isBest ? filter(whole) : oneASeries(filter(whole)) };
  });
  const shown = await Promise.all(
    lists.map(({ shelf, kept }) => loadTitlesOf(kept.slice(0, Number(shelf.dataset.limit)))),
  );
  if (isStale()) return;

  for (const [i, { shelf, isBest, kept }] of lists.entries()) {
    shelf.replaceChildren(...shown[i].map((title) => card(title)));
    const entry = shelf.closest("li");
    entry?.toggleAttribute("hidden", !kept.length);
    if (isBest) $(".count", entry ?? document).textContent = titleCount(kept.length);
  }
  const tally = filter.tally([...new Set(lists.flatMap(({ whole }) => whole))]);
  showInForce(tally);
  say(tally.count ? "" : _("No title matches these filters."));
}, clear);
