// A title in a list. templates/parts/titles.html makes the same markup for the static pages.

import { home } from "./address.js";
import { el } from "./dom.js";
import { _, ngettext, number } from "./i18n.js";
import { markOf } from "./reader.js";

export const titleAddress = (id) => `${home}v${id}/`;
export const rankText = (rank) => (rank ? _("#%(rank)s", { rank: number(rank) }) : "–");
export const voteCount = (count) => ngettext("%(n)s vote", "%(n)s votes", count);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const byline = ({ developer, year, votes }) => [
  ...[developer, year].filter(Boolean).map((fact) => `${fact} · `),
  el("span", {}, voteCount(votes)),
];
export const initial = (name) => name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "";

export function pictured(title) {
  const picture = title.cover && el("img", { loading: "lazy", src: title.cover });
  if (picture) picture.alt = "";
  return el(
    "a",
    { href: titleAddress(title.id) },
    el("span", { class: `cover h${title.id % 8}`, "data-c": initial(title.name) }, picture),
    el("cite", { lang: title.lang }, title.name),
    markOf(title.id),
  );
}

/** With the title's rank and byline, and then `note` if there is one. */
export function card(title, note) {
  const facts = el("small", {}, el("b", {}, rankText(title.strength)), " · ", byline(title));
  return el("li", {}, pictured(title), facts, note && el("small", {}, note));
}
