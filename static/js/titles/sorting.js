// Puts a ranking's entries in another order.

import { load, script } from "../core/data.js";
import { _ } from "../core/i18n.js";
import { readerList } from "../reader/list.js";
import { loadTitlesOf } from "./order.js";
import { loadSides } from "./rows.js";

/** @import { Entry } from "./order.js" */
/** @typedef {{entries: Entry[], note?: (entry: Entry) => string, lack?: string}} Sorted `lack` says why they are not. */

const LAST = 1e9;

/** @param {Entry[]} entries @param {(position: number) => number} order */
const ascending = (entries, order) => entries.toSorted((a, b) => order(a.position) - order(b.position));

/** By the reader's predicted votes, if they have a list that allows any. @param {Entry[]} entries @returns {Promise<Sorted>} */
async function byTaste(entries) {
  const list = readerList();
  const { predictVotes, predictionText, tooShortText } = await script(import("../reader/taste.js"));
  const prediction = list && (await predictVotes(list.entries));
  if (!prediction?.isPersonal)
    return { entries, lack: list ? tooShortText() : _("Sorting by your taste needs your list.") };
  return {
    entries: ascending(entries, (at) => -prediction.vote[at]),
    note: ({ position }) => predictionText(prediction, position),
  };
}

/** @param {Entry[]} entries Best first, which settles ties. @param {string} sort
 * @param {string[]} columns The other methods that the table shows.
 * @param {Int32Array} [ranks] The table's own, unless they are the main method's. @returns {Promise<Sorted>} */
export async function sorted(entries, sort, columns, ranks) {
  if (sort === "taste") return byTaste(entries);
  if (sort === "name") {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    return { entries: (await loadTitlesOf(entries)).sort((a, b) => compare(a.name, b.name)) };
  }
  if (columns.includes(sort)) {
    // As on that method's own page, ties go by id.
    const [others, byId] = [(await loadSides())[sort], entries.toSorted((a, b) => a.id - b.id)];
    return { entries: ascending(byId, (at) => others[at] || LAST) };
  }
  const { rank, vndb, votes, year } = await load("sort_keys");
  const own = ranks ?? rank;
  /** Each order as the number that positions ascend by. @type {Map<string, (at: number) => number>} */
  const orders = new Map([
    ["votes", (at) => -votes[at]],
    ["newest", (at) => -year[at]],
    ["oldest", (at) => year[at] || LAST],
    ["above", (at) => (vndb[at] ? own[at] - vndb[at] : LAST)],
    ["below", (at) => (vndb[at] ? vndb[at] - own[at] : LAST)],
    ["vndb", (/** @type {number} */ at) => vndb[at] || LAST],
  ]);
  const order = orders.get(sort);
  return { entries: order ? ascending(entries, order) : entries };
}
