// A ranking's plain list. One page of it, or a filtered list, is better on the ranking's own page. The whole gains links.

import { titleAddress } from "../core/addresses.js";
import { $, $$, el } from "../core/dom.js";
import { currentQuery, queryWith } from "../core/query.js";
import { activeFilters, filtersInForce } from "../titles/filters.js";

const { method = "", ranking: ownPage, page } = $("main").dataset;
const query = currentQuery();

async function addLinks() {
  const ranking = await (await import("../titles/rows.js")).loadRanking(method, false);
  for (const [at, item] of $$(".bare li").entries())
    item.append(el("a", { href: titleAddress(ranking.entries[at].id) }, ...item.childNodes));
}

if (Number(page) || activeFilters(filtersInForce()).size) {
  const isAnotherList = activeFilters(query).size > 0 || query.has("sort") || query.has("page");
  location.replace(ownPage + queryWith(isAnotherList ? {} : { page: Number(page) }));
} else {
  document.documentElement.classList.add("refilled");
  // The list is whole without its links.
  addLinks().catch(() => {});
}
