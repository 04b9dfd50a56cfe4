// Links from one of Discover's lists to another list keep the reader's filters.

import { idsIn } from "../core/addresses.js";
import { currentQuery, queryWith } from "../core/query.js";

const links = [...document.querySelectorAll("a")]
  .filter((link) => link.matches(".tabs a") || (link.matches("h2 a") && link.search))
  .map((link) => ({ link, own: Object.fromEntries(new URLSearchParams(link.search)) }));

/** A link's own filters win, but its tag is added to the reader's. */
export function carryFilters() {
  for (const { link, own } of links) {
    link.search = queryWith({ ...own, tag: idsIn(`${currentQuery().get("tag") ?? ""},${own.tag ?? ""}`).join() });
  }
}
