// The sections below the picks: what is new, the reader's series, their wishlist and their marks.

import { language, load, naming } from "../core/data.js";
import { $ } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { dotted } from "../titles/cards.js";
import { filtersInForce, judgeFor } from "../titles/filters.js";
import { loadTitles } from "../titles/titles.js";
import { goingOn } from "./going-on.js";
import { ownMarks } from "./list.js";
import { lastVisit, newsFor } from "./news.js";
import { offerCard } from "./picks-view.js";
import { fillSection, shownCount } from "./sections.js";
import { loadPlaces } from "./series.js";

/** @import { Group, Title } from "../titles/titles.js" */
/** @import { Item } from "./news.js" */
/** @import { Advice } from "./picks.js" */
/** @import { Reader } from "./picks-view.js" */

const AT_FIRST = 4;
const BLOCKED_NAMED = 3;
/** @type {Group[]} */
const WELL_KNOWN = ["ranked", "mentioned"];
/** @type {Group[]} */
const EVERY = [...WELL_KNOWN, "other"];
let hasEveryTitle = false;

/** A day, or as much of it as is known. @param {number} date yyyymmdd, with 99 for an unknown part. */
function dayText(date) {
  const [year, month, day] = [Math.floor(date / 10000), Math.floor(date / 100) % 100, date % 100];
  if (month > 12) return String(year);
  const parts = /** @type {const} */ ({ year: "numeric", month: "short", day: day > 31 ? undefined : "numeric" });
  return new Date(year, month - 1, day > 31 ? 1 : day).toLocaleDateString(language, parts);
}

/** The many titles that no page mentions come last. Every list loads them, whether it has one or not.
 * @param {Reader} reader @param {Advice} advice @param {() => boolean} isStale */
export async function showHome(reader, advice, isStale) {
  if (!hasEveryTitle || !reader.list) await showWith(WELL_KNOWN, reader, advice, isStale);
  if (reader.list && !isStale()) await showWith(EVERY, reader, advice, isStale);
}

/** @param {Group[]} groups @param {Reader} reader @param {Advice} advice @param {() => boolean} isStale */
async function showWith(groups, { list, isGuest }, advice, isStale) {
  const [{ entries, merit, vote }, query, isOwn] = [advice, filtersInForce(), Boolean(list) && !isGuest];
  const [places, judge, news, titles] = await Promise.all([
    loadPlaces("all"),
    judgeFor(query, groups),
    isOwn ? load("news", naming()) : null,
    Promise.all(groups.map((group) => loadTitles(group))),
  ]);
  hasEveryTitle ||= groups === EVERY;
  if (isStale()) return;
  const against = judge();
  /** @param {number} id */
  const passes = (id) => !against(id).length;
  /** @param {number} id */
  const titleOf = (id) => titles.find(({ byId }) => byId.has(id))?.byId.get(id);
  /** @param {number} id */
  const keptTitle = (id) => (titleOf(id) && passes(id) ? titleOf(id) : undefined);
  const series = goingOn(places, entries, titleOf, passes);

  /** Inside a series, the card's own "Start with…" would warn against the right choice. @param {Title} title */
  function placeInSeries({ id }) {
    const [step, unread] = [series.stepTo.get(id), titleOf(series.unreadBefore(id) ?? 0)];
    const name = step && titleOf(step.afterId)?.name;
    if (name && step.kind === "family") return _("In the same series or setting as %(name)s", { name });
    if (name) return _("After %(name)s", { name });
    return unread ? _("Read %(name)s first", { name: unread.name }) : "";
  }

  /** @param {string} id @param {{title: Title, note?: string}[]} items @param {number} [count] */
  function show(id, items, count = items.length) {
    const cards = items.slice(0, shownCount(id, Math.min(AT_FIRST, count))).map(({ title, note }) => {
      const place = placeInSeries(title);
      const withOrder = !place || series.stepTo.get(title.id)?.kind === "family";
      return offerCard({ title, note: dotted(note, place), predicted: advice.predicted(title) }, isGuest, withOrder);
    });
    fillSection(id, cards, items.length, count);
  }

  /** Unranked titles have no score, and follow by their votes. @param {Float64Array} score */
  const by =
    (score) =>
    (/** @type {{title: Title}} */ { title: a }, /** @type {{title: Title}} */ { title: b }) =>
      Number(b.is_ranked) - Number(a.is_ranked) ||
      (a.is_ranked ? score[b.position] - score[a.position] : b.votes - a.votes);
  /** @param {number[]} ids */
  const kept = (ids) => ids.flatMap((id) => keptTitle(id) ?? []).map((title) => ({ title }));

  const next = series.offered.sort(by(merit));
  const ofKind = (/** @type {string} */ kind) => next.filter(({ step }) => step.kind === kind && !step.line.isExtra);
  $("#continue-note").textContent = blockedText(series.blocked.flatMap(({ afterId }) => titleOf(afterId)?.name ?? []));
  show("continue", [...ofKind("part"), ...ofKind("family")]);
  show(
    "extras",
    next.filter(({ step }) => step.line.isExtra),
  );

  const wishedIds = [...entries].flatMap(([id, { status }]) => (status === "wishlist" ? [id] : []));
  const wished = kept(wishedIds).sort(by(vote));
  $("#wishlist-note").textContent = hiddenText(wishedIds.filter(titleOf).length - wished.length);
  show("wishlist", wished);

  const markedIds = isOwn ? [...ownMarks().keys()].reverse() : [];
  $("#marks-note").textContent = hiddenText(markedIds.filter(titleOf).length - kept(markedIds).length);
  show("marks", kept(markedIds));

  const visit = news && lastVisit(news, groups === EVERY);
  const ownLanguage = query.get("lang") ?? language;
  const items = news && visit && list ? newsFor(news, visit.isNew, list.entries, series, ownLanguage, keptTitle) : [];
  const freshCount = items.filter(({ arrival }) => visit?.isNew(arrival)).length;
  $("#news-note").textContent = visit && (visit.date || items.length) ? sinceText(visit.date, freshCount) : "";
  show(
    "news",
    items.map((item) => ({ title: item.title, note: newsText(item) })),
    freshCount,
  );
}

/** @param {string[]} names Of the titles whose next part the filters hide. */
function blockedText(names) {
  const named = names.slice(0, BLOCKED_NAMED).join(_(", ")) + (names.length > BLOCKED_NAMED ? "…" : "");
  const text = ngettext(
    "The next part of %(n)s series does not pass your filters, and no later part takes its place. It follows %(names)s",
    "The next parts of %(n)s series do not pass your filters, and no later parts take their place. They follow %(names)s",
    names.length,
    { names: named },
  );
  return names.length ? text : "";
}

/** @param {number} count */
const hiddenText = (count) =>
  count ? ngettext("Your filters hide %(n)s more.", "Your filters hide %(n)s more.", count) : "";

/** @param {number} visit @param {number} count */
function sinceText(visit, count) {
  if (!visit) return _("This is your first visit, so it covers the last three months.");
  const date = dayText(visit);
  return count ? _("New since %(date)s.", { date }) : _("Nothing new for you since %(date)s.", { date });
}

/** @param {Item} item */
function newsText({ arrival, maker }) {
  const date = dayText(arrival.released);
  return dotted(
    arrival.language ? _("Translated: %(date)s", { date }) : _("Came out: %(date)s", { date }),
    maker && _("By %(name)s, whom you rate highly", { name: maker }),
  );
}
