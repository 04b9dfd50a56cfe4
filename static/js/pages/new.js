// The page of new titles. Its lists are whole, so the filters only hide entries: see titles/obeying.js.

import { $, $$ } from "../core/dom.js";
import { followQuery } from "../core/query.js";
import { connectFilters } from "../titles/filter-form.js";

const go = followQuery(({ query }) => showFilters(query));
const showFilters = connectFilters($(".toolbar"), go);

addEventListener("obeyed", () => {
  for (const fold of $$("#lists details")) {
    const count = $$("li:not(.excluded)", fold).length;
    $("summary small", fold).textContent = String(count);
    fold.hidden = !count;
    if (fold.matches("[data-emptied] + *")) fold.setAttribute("open", "");
  }
});
