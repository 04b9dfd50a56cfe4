// The reader's list at a glance: the whole of it, or one year.

import { glanceAddress } from "../core/addresses.js";
import { $, el, nameTab } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { glanceAt, yearsOf } from "../reader/glance.js";
import { glanceSection } from "../reader/glance-view.js";
import { glanceHeading } from "../reader/glance-words.js";
import { readerList } from "../reader/list.js";
import { showInForce } from "../titles/in-force.js";

const plainHeading = $("h1").textContent;

/** @param {number | undefined} year @param {boolean} isCurrent */
function tab(year, isCurrent) {
  /** @param {MouseEvent} event */
  function click(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ year }).then(() => $("#years [aria-current]").focus());
  }
  return el("a", { href: glanceAddress(year), "aria-current": isCurrent && "page", click }, year ?? _("All years"));
}

const go = followQuery(
  async ({ query, isStale }) => {
    const list = readerList();
    const years = list ? yearsOf(list) : [];
    const asked = query.get("year");
    const year = asked === "latest" ? years[0] : Number(asked?.match(/^\d{4}$/)?.[0]) || undefined;
    const glance = list && (await glanceAt(list, year));
    if (isStale()) return;
    const heading = list ? glanceHeading(list, year) : plainHeading;
    const content = glance ? glanceSection(glance, heading) : [];
    $("h1").textContent = heading;
    // A browser's history outlives "Forget my list", so the tab names no one.
    nameTab(year ? _("My %(year)s in visual novels", { year }) : plainHeading);
    $("#years").replaceChildren(...[undefined, ...years].map((own) => tab(own, own === year)));
    $("#years").hidden = !years.length;
    $("#glance").replaceChildren(...content);
    $("#no-list").hidden = Boolean(list);
    $("#no-titles").hidden = !list || content.length > 0;
    $("#no-dates").hidden = !list || !asked || years.length > 0;
    $("#by-dates").hidden = !year || !content.length;
    showInForce(glance?.tally ?? {});
  },
  () => $("#glance").replaceChildren(),
);
