// Filters the lists of a Discover page. Without a query the page's own lists stand, and nothing is loaded.

import { load } from "../core/data.js";
import { $, $$, svg } from "../core/dom.js";
import { _, ngettext, number } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { say } from "../core/status.js";
import { card, movement, rankText } from "../titles/cards.js";
import { carryFilters } from "../titles/carry-filters.js";
import { connectFilters } from "../titles/filter-form.js";
import { activeFilters, filterFor } from "../titles/filters.js";
import { loadTitles } from "../titles/titles.js";

/** @import { Child } from "../core/dom.js" */

/** By the kind of entry, the figures that put it in its list. templates/parts/shelves.html has the same.
 * @type {Record<string, (entry: Record<string, any>) => Child | Child[]>} */
const NOTES = {
  Gem: (entry) => _("At worst %(rank)s", { rank: rankText(entry.worst_rank) }),
  Difference: (entry) => _("%(rank)s on VNDB", { rank: rankText(entry.vndb_rank) }),
  Trend: (entry) =>
    ngettext("%(n)s reader, usually %(usual)s", "%(n)s readers, usually %(usual)s", entry.readers, {
      usual: number(entry.usual),
    }),
  Move: (entry) => movement(entry.places),
  Divisive: (entry) => [
    _("Spread %(spread)s", { spread: entry.spread }),
    svg(
      "svg",
      { class: "bars", viewBox: "0 0 200 60", preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { d: entry.bars }),
    ),
  ],
};

const shelves = $$("[data-list]");
let ownListsStand = true;

function clear() {
  for (const part of [...shelves, ...$$(".rest")]) part.replaceChildren();
}

const go = followQuery(async ({ query, isStale }) => {
  carryFilters();
  if (!shelves.length || (ownListsStand && !activeFilters(query).size)) return showFilters(query);

  ownListsStand = false;
  const whole = load(`lists/${$("#lists").dataset.address}whole`);
  const [{ lists }, { byId }, filter] = await Promise.all([whole, loadTitles(), filterFor(query), showFilters(query)]);
  if (isStale()) return;
  for (const shelf of shelves) {
    const { kind, columns } = lists[shelf.dataset.list ?? ""];
    /** @type {number[]} */
    const ids = columns.id;
    const kept = filter(ids.flatMap((id) => byId.get(id) ?? []));
    const shown = kept.slice(0, Number(shelf.dataset.limit));
    const cards = shown.map((title) => {
      const entry = Object.fromEntries(
        Object.keys(columns).map((name) => [name, columns[name][ids.indexOf(title.id)]]),
      );
      return card(title, [NOTES[kind]?.(entry)]);
    });
    shelf.replaceChildren(...cards);
    const rest = kept.length - shown.length;
    if (shelf.nextElementSibling?.matches(".rest")) {
      shelf.nextElementSibling.textContent = rest ? _("and %(count)s more", { count: number(rest) }) : "";
    }
  }
  say(shelves.some((shelf) => shelf.children.length) ? "" : _("No title matches these filters."));
}, clear);
const showFilters = connectFilters($(".toolbar"), go);

addEventListener("readerlist", () => go());
