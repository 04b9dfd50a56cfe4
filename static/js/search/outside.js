// Search hides nothing. It says which of the titles that it finds the reader's preferences exclude.

import { once } from "../core/data.js";
import { filtersInForce } from "../titles/filters.js";
import { outsideNotesFor } from "../titles/in-force.js";

/** @import { Group } from "../titles/titles.js" */

/** @type {Record<string, Group[]>} */
const GROUPS = { ranked: ["ranked"], unranked: ["mentioned", "other"] };
// Kept for each set of filters, since every keystroke asks again.
const notes = once((key) => {
  const [group, query] = key.split("?");
  return outsideNotesFor(GROUPS[group], new URLSearchParams(query));
});

/** Gives a function from a title's id to its note, which is "" if nothing excludes it. */
export const outsideNotes = (areRanked = true) => notes(`${areRanked ? "ranked" : "unranked"}?${filtersInForce()}`);
