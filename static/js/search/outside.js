// Search hides nothing. It says which of the titles that it finds the reader's preferences exclude.

import { once } from "../core/data.js";
import { _ } from "../core/i18n.js";
import { filtersInForce } from "../titles/filters.js";
import { reasonsFor } from "../titles/in-force.js";

/** @import { Group } from "../titles/titles.js" */

/** @type {Record<string, Group[]>} */
const GROUPS = { ranked: ["ranked"], unranked: ["mentioned", "other"] };
// Kept for each set of filters, since every keystroke asks again.
const reasons = once((key) => {
  const [group, query] = key.split("?");
  return reasonsFor(GROUPS[group], new URLSearchParams(query));
});

/** Gives a function from a title's id to its note, which is "" if nothing excludes it. */
export async function outsideNotes(areRanked = true) {
  const reasonOf = await reasons(`${areRanked ? "ranked" : "unranked"}?${filtersInForce()}`);
  return (/** @type {number} */ id) =>
    reasonOf(id) && _("Outside your preferences (%(reason)s)", { reason: reasonOf(id) });
}
