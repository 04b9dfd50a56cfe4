// Shows a list at a glance.

import { titleAddress, topicAddress } from "../core/addresses.js";
import { el, svg } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { complain } from "../core/status.js";
import { card, titleCount } from "../titles/cards.js";
import { saveGlance } from "./glance-image.js";
import { boldGroups, favouriteGroups, headlineFigures, opinionText } from "./glance-words.js";

/** @import { Favourite, Glance } from "./glance.js" */

/** @param {string} heading @param {import("../core/dom.js").Child[]} content */
const panel = (heading, ...content) => el("div", {}, el("h2", {}, heading), content);

/** Everyone's mean runs across and the reader's vote upwards, so dots above the diagonal are liked more than usual.
 * @param {Glance} glance */
function scatter({ voted, isNameable }) {
  const across = (/** @type {number} */ vote) => 6 + 20 * vote;
  const up = (/** @type {number} */ vote) => 140 - 13 * vote;
  const ticks = [2, 4, 6, 8, 10].flatMap((vote) => [
    svg("text", { x: across(vote), y: 142 }, vote),
    svg("text", { x: 8, y: up(vote) + 3 }, vote),
  ]);
  const dots = voted.map((one) =>
    svg(
      "circle",
      { cx: across(one.mean), cy: up(one.vote), r: 3 },
      isNameable(one.title) && svg("title", {}, `${one.title.name}: ${opinionText(one)}`),
    ),
  );
  const diagonal = svg("path", { d: `M${across(1)} ${up(1)}L${across(10)} ${up(10)}` });
  return svg(
    "svg",
    { class: "scatter", viewBox: "0 0 216 146", role: "img", "aria-label": _("Votes against everyone's") },
    diagonal,
    ticks,
    dots,
  );
}

/** @param {Glance} glance */
function topGrid({ top, isNameable }) {
  const squares = top.map(({ title, isRead }) => {
    const link = isNameable(title) && { href: titleAddress(title.id), title: title.name, tabindex: -1 };
    return el("a", { class: isRead && "read", ...link });
  });
  return el("p", { class: "squares", "aria-hidden": true }, squares);
}

/** @param {Favourite} favourite */
function bar({ kind, id, name, hasPage, count, mean }) {
  const link = el("a", { href: topicAddress(kind, id, hasPage) }, name);
  const meter = el("span");
  meter.style.setProperty("--share", `${10 * mean}%`);
  return el("li", {}, link, el("small", {}, el("b", {}, mean.toFixed(1)), ` · ${titleCount(count)}`), meter);
}

/** Nothing if no title was read or voted on. @param {Glance} glance @param {string} heading That of its image. */
export function glanceSection(glance, heading) {
  if (!glance.readCount && !glance.voted.length) return [];
  const unranked = glance.readCount - glance.rankedCount;
  const basis = ngettext(
    "%(n)s of these titles is unranked, and counts in nothing else here.",
    "%(n)s of these titles are unranked, and count in nothing else here.",
    unranked,
  );
  const best = glance.best.map((one) => card(one.title, [opinionText(one)], { withOrder: false }));
  const save = () => saveGlance(glance, heading).catch(() => complain(_("The image could not be made.")));
  const figures = headlineFigures(glance).map(({ value, caption }) => el("li", {}, el("b", {}, value), caption));
  const axes = el("small", {}, _("Across: everyone's mean. Up: this list's vote."));
  const pictures = [
    glance.voted.length > 0 && panel(_("Votes against everyone's"), scatter(glance), axes),
    panel(_("The top %(count)s", { count: glance.top.length }), topGrid(glance)),
  ];
  const favourites = favouriteGroups(glance).map((group) =>
    panel(group.heading, el("ol", { class: "meters" }, group.topics.map(bar))),
  );
  const opinions = boldGroups(glance).map((group) => {
    const cards = group.opinions.map((one) => card(one.title, [opinionText(one)], { withOrder: false }));
    return el("section", {}, el("h2", {}, group.heading), el("ol", { class: "cards", id: group.id }, cards));
  });
  return [
    el("ul", { class: "figures" }, figures),
    el("p", { class: "key" }, unranked > 0 && basis),
    el("p", { class: "actions" }, el("button", { id: "save-image", click: save }, _("Save as an image"))),
    el("section", {}, el("h2", {}, _("The highest votes")), el("ol", { class: "cards columns", id: "best" }, best)),
    el("div", { class: "panels" }, pictures),
    el("div", { class: "panels" }, favourites),
    el("div", { class: "halves" }, opinions),
  ];
}
