// Filters the lists of a Discover page. Without a filter the page's own lists stand, and nothing is loaded.

import { load } from "../core/data.js";
import { $, $$ } from "../core/dom.js";
import { _, number } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { say } from "../core/status.js";
import { fill } from "../core/template.js";
import { PREFERENCE_KEYS } from "../reader/preferences.js";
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
  const lifted = new URLSearchParams([...query].filter(([key]) => !PREFERENCE_KEYS.includes(key)));
  const [lists, { byId }, filter, filterIfLifted] = await Promise.all([
    whole,
    loadTitles(),
    filterFor(query),
    filterFor(lifted),
    showFilters(query),
  ]);
  if (isStale()) return;
  /** @param {HTMLElement} shelf @param {typeof filter} keep */
  function contentOf(shelf, keep) {
    const { ids, figures } = lists.shelves[shelf.dataset.list ?? ""];
    const passing = keep(ids.flatMap((id) => byId.get(id) ?? []));
    const kept = "oneASeries" in dataset ? oneASeries(passing.sort((a, b) => a.position - b.position)) : passing;
    return { ids, figures, kept, shown: kept.slice(0, Number(shelf.dataset.limit)) };
  }
  for (const shelf of shelves) {
    const { ids, figures, kept, shown } = contentOf(shelf, filter);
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
  // The counts are of the page, and not of the reserves that refill it.
  const [now, ifLifted] = [filter, filterIfLifted].map(
    (keep) => new Set(shelves.flatMap((shelf) => contentOf(shelf, keep).shown)),
  );
  showInForce({ count: now.size, hidden: [...ifLifted].filter((title) => !now.has(title)).length });
  say(shelves.some((shelf) => shelf.children.length) ? "" : _("No title matches these filters."));
}, clear);
const showFilters = connectFilters($(".toolbar"), go);
