// A section of For you: a few cards, a count, and a button for more. The address says how many pages each shows.

import { $, refill } from "../core/dom.js";
import { number } from "../core/i18n.js";
import { currentQuery, go } from "../core/query.js";

export const A_PAGE = 20;

/** @param {string} id */
const keyOf = (id) => (id === "picks" ? "page" : `${id}-page`);

/** @param {string} id @param {number} first How many it shows until the reader asks for more. */
export function shownCount(id, first) {
  const pages = Math.floor(Number(currentQuery().get(keyOf(id))));
  return pages > 0 ? A_PAGE * pages : first;
}

/** Each tap of the button doubles the pages, so that the end of a long wishlist is in reach.
 * @param {string} id @param {Element[]} cards @param {number} total @param {number} [count] For its heading and link. */
export function fillSection(id, cards, total, count) {
  const section = $(`section:has(> #${id})`);
  refill($(`#${id}`), cards);
  const more = $(".actions button", section);
  more.hidden = cards.length >= total;
  more.onclick = () => go({ [keyOf(id)]: 2 * Math.floor(cards.length / A_PAGE) || 1 }, { replace: true });
  if (count === undefined) return;
  const link = $(`#contents [href$="#${section.id}"]`);
  for (const counter of [$("h2 small", section), $("small", link)]) counter.textContent = number(count);
  section.hidden = !total && !$(".rule", section).textContent;
  link.hidden = !count;
}
