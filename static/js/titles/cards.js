// A title in a list. templates/parts/titles.html makes the same markup for the static pages.

import { titleAddress } from "../core/addresses.js";
import { el } from "../core/dom.js";
import { _, around, ngettext, number } from "../core/i18n.js";
import { markOf } from "../reader/marks.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Title } from "./titles.js" */

/** @param {number} rank */
export const rankText = (rank) => (rank ? _("#%(rank)s", { rank: number(rank) }) : "–");
/** @param {number} count */
export const voteCount = (count) => ngettext("%(n)s vote", "%(n)s votes", count);
/** @param {number} count */
export const titleCount = (count) => ngettext("%(n)s title", "%(n)s titles", count);
/** @param {(string | number | false | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
/** What a cover's placeholder shows. @param {string} name */
export const initial = (name) => name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "";

/** @param {Title} title */
function yearOf(title) {
  return title.year && title.is("isExpected") ? _("expected %(year)s", { year: title.year }) : title.year;
}

/** @param {Title} title */
export const byline = (title) => dotted(title.developer, yearOf(title), voteCount(title.votes));

/** @param {Title} title @param {Child} [cover] */
export function linked(title, cover) {
  const name = el("cite", { "data-id": title.id, lang: title.lang }, title.name);
  return el("a", { href: titleAddress(title.id) }, cover, name, markOf(title.id));
}

/** @param {Title} title */
export function pictured(title) {
  const picture = title.cover && el("img", { loading: "lazy", src: title.cover });
  if (picture) picture.setAttribute("alt", "");
  const frame = el("i", { class: picture && title.is("isLandscape") && "wide" }, picture);
  frame.dataset.cover = initial(title.name);
  return linked(title, frame);
}

/** Says that something comes before a title, and what. @param {Title} title */
export function orderNote(title) {
  if (!title.start) return null;
  let text = _("Later part. Start with %(title)s");
  if (title.is("isExtra")) text = _("An extra. Start with %(title)s");
  if (title.is("isWayIn")) text = _("Later part, but many start here. Or start with %(title)s");
  return el("small", { class: "order" }, around(text, linked(title.start)));
}

/** @param {number} places @param {string} [signs] For a gain and for a loss. */
export function movement(places, signs = "▲▼") {
  if (!places) return null;
  return el("small", { class: places > 0 ? "up" : "down" }, signs[places > 0 ? 0 : 1], Math.abs(places));
}

/** With the title's score, rank and byline, and a line for each of `notes`.
 * @param {Title} title @param {(Child | Child[])[]} [notes] @param {{withOrder?: boolean}} [options] */
export function card(title, notes = [], { withOrder = true } = {}) {
  const standing = title.rank ? [el("b", {}, title.score.toFixed(2)), ` · ${rankText(title.rank)}`] : _("Unranked");
  const lines = notes.filter(Boolean).map((note) => el("small", {}, note));
  return el(
    "li",
    {},
    pictured(title),
    el("small", {}, standing, " · ", byline(title)),
    lines,
    withOrder && orderNote(title),
  );
}
