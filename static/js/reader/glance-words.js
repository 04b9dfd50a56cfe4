// The words of a list at a glance, which the page and the image share.

import { _, ngettext, number } from "../core/i18n.js";

/** @import { Glance, Voted } from "./glance.js" */

/** @param {import("./list.js").List} list @param {number} [year] */
export function glanceHeading({ user: name }, year) {
  if (year)
    return name
      ? _("%(name)s's %(year)s in visual novels", { name, year })
      : _("My %(year)s in visual novels", { year });
  return name ? _("The list of %(name)s at a glance", { name }) : _("My list at a glance");
}

/** @param {Glance} glance */
export function headlineFigures({ readCount, hours, voted, ownMean, othersMean, top }) {
  const figures = [
    { value: number(readCount), caption: ngettext("title read", "titles read", readCount) },
    { value: number(hours), caption: _("hours, about") },
    {
      value: number(top.filter(({ isRead }) => isRead).length),
      caption: _("of the top %(count)s", { count: top.length }),
    },
  ];
  const mean = {
    value: ownMean.toFixed(1),
    caption: _("mean vote; everyone's is %(mean)s", { mean: othersMean.toFixed(1) }),
  };
  return voted.length ? [...figures, mean] : figures;
}

/** @param {Glance} glance */
export function favouriteGroups({ favourites }) {
  return [
    { heading: _("Favourite developers"), topics: favourites.developer },
    { heading: _("Favourite people"), topics: favourites.person },
    { heading: _("Favourite genres"), topics: favourites.tag },
  ].filter(({ topics }) => topics.length);
}

/** @param {Glance} glance */
export function boldGroups({ above, below }) {
  return [
    { id: "liked-more", heading: _("Liked far more than everyone did"), opinions: above },
    { id: "liked-less", heading: _("Liked far less than everyone did"), opinions: below },
  ].filter(({ opinions }) => opinions.length);
}

/** @param {Voted} opinion */
export const opinionText = ({ vote, mean }) => _("%(vote)s, against %(mean)s", { vote, mean: mean.toFixed(1) });
