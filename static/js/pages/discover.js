// Filters the lists of a Discover page. Without a filter the page's own lists stand, and nothing is loaded.

import { load } from "../core/data.js";
import { $, $$ } from "../core/dom.js";
import { _, number } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { say } from "../core/status.js";
import { fill } from "../core/template.js";
import { card } from "../titles/cards.js";
import { connectFilters } from "../titles/filter-form.js";
import { activeFilters, filterFor, filtersInForce } from "../titles/filters.js";
import { showInForce } from "../titles/in-force.js";
import { loadTitles, oneASeries } from "../titles/titles.js";

const shelves = $$("[data-list]");
const { dataset } = $("#lists");
let ownListsStand = true;

function clear() {
  for (const part of [...shelves, ...$$(".rest")]) part.replaceChildren();
}

const go = followQuery(async ({ isStale }) => {
  const query = filtersInForce();
  if (!shelves.length || (ownListsStand && !activeFilters(query).size)) return showFilters(query);

  ownListsStand = false;
  const whole = load("shelves", dataset.address?.slice(0, -1) ?? "");
  const [lists, { byId }, filter] = await Promise.all([whole, loadTitles(), filterFor(query), showFilters(query)]);
  if (isStale()) return;
  for (const shelf of shelves) {
    const { ids, figures } = lists.shelves[shelf.dataset.list ?? ""];
    const passing = filter(ids.flatMap((id) => byId.get(id) ?? []));
    const kept = "oneASeries" in dataset ? oneASeries(passing.sort((a, b) => a.position - b.position)) : passing;
    const shown = kept.slice(0, Number(shelf.dataset.limit));
    const cards = shown.map((title) => {
      const own = Object.entries(figures).map(([name, values]) => [name, values[ids.indexOf(title.id)]]);
      return card(title, own.length ? [fill("note", Object.fromEntries(own))] : []);
    });
    shelf.replaceChildren(...cards);
    const rest = kept.length - shown.length;
    if (shelf.nextElementSibling?.matches(".rest")) {
      shelf.nextElementSibling.textContent = rest ? _("and %(count)s more", { count: number(rest) }) : "";
    }
  }
  const listed = new Set(Object.values(lists.shelves).flatMap(({ ids }) => ids));
  showInForce(filter.tally([...listed].flatMap((id) => byId.get(id) ?? [])));
  say(shelves.some((shelf) => shelf.children.length) ? "" : _("No title matches these filters."));
}, clear);
const showFilters = connectFilters($(".toolbar"), go);
