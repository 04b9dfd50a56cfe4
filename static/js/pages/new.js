// The page of new titles. Scripts have no data on unranked titles, so it takes only the filters that its entries name.

import { $$, field } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { say } from "../core/status.js";
import { activeFilters } from "../titles/filters.js";

const SWITCHES = ["noadult", "notmainlyadult"];

const go = followQuery(async ({ query }) => {
  for (const name of SWITCHES) field(`[name=${name}]`).checked = query.has(name);
  for (const entry of $$("[data-unless]"))
    entry.hidden = entry.dataset.unless?.split(" ").some((name) => query.has(name)) ?? false;
  for (const fold of $$("#lists details")) {
    for (const count of $$("summary small", fold)) count.textContent = String($$("li:not([hidden])", fold).length);
  }
  const hasOthers = [...activeFilters(query).keys()].some(({ key }) => !SWITCHES.includes(key));
  say(hasOthers ? _("Your other filters do not apply to new titles.") : "");
});

for (const name of SWITCHES) {
  const box = field(`[name=${name}]`);
  box.addEventListener("input", () => go({ [name]: Number(box.checked) }));
}
