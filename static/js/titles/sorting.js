// Puts a ranking's titles in another order.

import { _ } from "../core/i18n.js";
import { readerList } from "../reader/list.js";
import { loadSides } from "./rows.js";

/** @import { Ranked } from "./rows.js" */
/** @typedef {{titles: Ranked[], note?: (title: Ranked) => string, lack?: string}} Sorted `lack` says why they are not. */

const LAST = 1e9;

/** Each order as the number that titles ascend by. @type {Map<string, (title: Ranked) => number>} */
const ORDERS = new Map([
  ["votes", (title) => -title.votes],
  ["newest", (title) => -title.year],
  ["oldest", (title) => title.year || LAST],
  ["above", (title) => (title.vndb ? title.standing - title.vndb : LAST)],
  ["below", (title) => (title.vndb ? title.vndb - title.standing : LAST)],
  ["vndb", (/** @type {Ranked} */ title) => title.vndb || LAST],
]);

/** @param {Ranked[]} titles @param {(title: Ranked) => number} order */
const ascending = (titles, order) => titles.toSorted((a, b) => order(a) - order(b));

/** By the reader's predicted votes, if they have a list that allows any. @param {Ranked[]} titles @returns {Promise<Sorted>} */
async function byTaste(titles) {
  const list = readerList();
  const { predictVotes, predictionText, tooShortText } = await import("../reader/taste.js");
  const prediction = list && (await predictVotes(list.entries));
  if (!prediction?.isPersonal)
    return { titles, lack: list ? tooShortText() : _("Sorting by your taste needs your list.") };
  return {
    titles: ascending(titles, (title) => -prediction.vote[title.position]),
    note: (title) => predictionText(prediction, title.position),
  };
}

/** @param {Ranked[]} titles Best first, which settles ties. @param {string} sort
 * @param {string[]} columns The other methods that the table shows. @returns {Promise<Sorted>} */
export async function sorted(titles, sort, columns) {
  if (sort === "taste") return byTaste(titles);
  if (sort === "name") {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    return { titles: titles.toSorted((a, b) => compare(a.name, b.name)) };
  }
  if (columns.includes(sort)) {
    // As on that method's own page, ties go by id.
    const [ranks, byId] = [(await loadSides())[sort], ascending(titles, ({ id }) => id)];
    return { titles: ascending(byId, (title) => ranks[title.position] || LAST) };
  }
  const order = ORDERS.get(sort);
  return { titles: order ? ascending(titles, order) : titles };
}
