// Puts a title into words for the template of a card, as generator/vnrank/site/render/shown.py does for the pages.

import { coverAddress, titleAddress, titleOnVndb } from "../core/addresses.js";
import { LABELS } from "../core/contract.js";
import { $$, el } from "../core/dom.js";
import { _, ngettext, number, translated } from "../core/i18n.js";
import { fill } from "../core/template.js";
import { badgeOf } from "../reader/badge.js";

/** @import { ShownLink, ShownTitle } from "../core/contract.js" */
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
export const scoreText = (title) => (title.rank ? (title.score / 100).toFixed(2) : "");
/** @param {Title} title */
export const lengthText = ({ hours, length }) =>
  hours ? _("%(hours)s h", { hours }).replaceAll(" ", "\xa0") : translated(LABELS.lengths[length]);
/** @param {Title} title */
export const coverOf = (title) => (title.cover ? coverAddress(title.cover, title.has_thumbnail) : "");

/** @param {Title} title @returns {ShownLink} */
const shownLink = ({ id, is_ranked, name, lang }) => ({
  id,
  href: (is_ranked ? titleAddress : titleOnVndb)(id),
  name,
  lang,
});

/** @param {Title} title @returns {ShownTitle} */
export function shownTitle(title, withOrder = true) {
  const start = withOrder && title.start ? shownLink(title.start) : null;
  const year = title.year && title.is_expected ? _("expected %(year)s", { year: title.year }) : title.year;
  return {
    ...shownLink(title),
    initial: initial(title.name),
    cover: coverOf(title),
    shape: title.cover && title.is_landscape ? "wide" : "",
    score: scoreText(title),
    standing: title.rank ? rankText(title.rank) : _("Unranked"),
    developer: title.developer,
    developer_code: "",
    year_and_votes: dotted(year, voteCount(title.votes)),
    length: lengthText(title),
    kind: dotted(lengthText(title), title.genre),
    adult: translated(LABELS.adult_marks[title.adult_mark]),
    status: translated(LABELS.status_marks[title.status_mark]),
    provisional: title.is_provisional ? _("Provisional") : "",
    after: title.is_way_in || title.is_extra ? null : start,
    extra_of: title.is_extra && !title.is_way_in ? start : null,
    optionally_after: title.is_way_in ? start : null,
    series_began_with: withOrder && title.first && !start ? shownLink(title.first) : null,
  };
}

/** With the reader's mark beside each title. @param {HTMLElement} element */
export function marked(element) {
  for (const cite of $$("cite", element)) cite.after(badgeOf(Number(cite.dataset.id)) ?? "");
  return element;
}

/** With a line for each of `notes`.
 * @param {Title} title @param {(Child | Child[])[]} [notes] @param {{withOrder?: boolean}} [options] */
export function card(title, notes = [], { withOrder = true } = {}) {
  const lines = new DocumentFragment();
  for (const note of notes.filter(Boolean))
    lines.append(note instanceof Element && note.matches("small") ? note : el("small", {}, note));
  return marked(fill("card", { title: shownTitle(title, withOrder), notes: lines }));
}
