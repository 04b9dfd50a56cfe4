// One method's ranking, with its rows and its pager in words, as generator/vnrank/site/render/shown.py has them.

import { load } from "../core/data.js";
import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { queryWith } from "../core/query.js";
import { fill } from "../core/template.js";
import { marked, rankText, scoreText, shownTitle } from "./cards.js";
import { loadOrder, loadTitlesOf } from "./order.js";

/** @import { ShownPager, ShownRow } from "../core/contract.js" */
/** @import { Entry } from "./order.js" */
/** @import { Title } from "./titles.js" */
/** @typedef {Title & {standing: number, shownScore: string, previous: number}} Ranked `standing` is its rank by this method. */
/** @typedef {Record<string, Int32Array>} Sides The ranks by other methods, by position. */

const MAIN_METHOD = "strength";

/** The entries that `method` ranks, best first, and the way from any of them to their titles.
 * @param {string} method @param {boolean} hasMoves */
export async function loadRanking(method, hasMoves) {
  // The titles themselves hold the main method's ranks and scores.
  const isMain = method === MAIN_METHOD;
  const [{ all, placed }, file] = await Promise.all([loadOrder(), !isMain || hasMoves ? load("ranks", method) : null]);
  const rankOf = (/** @type {Entry} */ { position }) => file?.rank[position] ?? 0;

  /** @param {Title} title @returns {Ranked} */
  function ranked(title) {
    if (!file) return { ...title, standing: title.rank, shownScore: scoreText(title), previous: title.rank };
    const score = (file.score[title.position] / 10 ** file.places).toFixed(file.places).replace("-", "−");
    const standing = rankOf(title);
    return { ...title, standing, shownScore: score, previous: file.previous[title.position] ?? standing };
  }
  return {
    entries: isMain ? all.slice(0, placed) : all.filter(rankOf).sort((a, b) => rankOf(a) - rankOf(b) || a.id - b.id),
    /** By position. The main method may have none here. */
    ranks: file?.rank,
    titlesOf: async (/** @type {Entry[]} */ entries) => (await loadTitlesOf(entries)).map(ranked),
  };
}

/** @returns {Promise<Sides>} */
export async function loadSides() {
  const { methods, ranks } = await load("sides");
  return Object.fromEntries(methods.map((key, i) => [key, ranks.subarray((i * ranks.length) / methods.length)]));
}

/** @param {string} sign @param {number} places */
const signed = (sign, places) => (places > 0 ? sign + places : "");

/** A title that has a `place` in a filtered list shows that, and under it its rank.
 * @param {Ranked} title @param {{method: string, columns: string[], sides: Sides, place?: number, note?: string}} table */
export function row(title, { method, columns, sides, place, note }) {
  const { standing, previous, position } = title;
  const ranks = columns.map((key) => [key, sides[key]?.[position] || "–"]);
  const range = method === MAIN_METHOD ? `${title.low}–${title.high}` : "";
  /** @type {ShownRow} */
  const row = {
    title: shownTitle(title),
    rank: place ?? standing,
    range: place ? rankText(standing) : range,
    rise: previous ? signed("▲", previous - standing) : _("new"),
    fall: previous ? signed("▼", standing - previous) : "",
    score: title.shownScore,
    sides: { ...Object.fromEntries(ranks), vndb: title.vndb_rank || "–" },
    above_vndb: signed("+", (title.vndb || standing) - standing),
    below_vndb: signed("−", standing - (title.vndb || standing)),
  };
  return marked(fill("row", { row, notes: note && el("small", { class: "predicted" }, note) }));
}

/** The links of the pager. @param {number} page @param {number} count */
export function pageLinks(page, count) {
  const link = (/** @type {number} */ number) => ({ number, href: queryWith({ page: number }) });
  /** @type {ShownPager} */
  const pages = {
    first: page > 2 ? link(1) : null,
    gap_before: page > 3 ? "…" : "",
    previous: page > 1 ? link(page - 1) : null,
    current: link(page),
    next: page < count ? link(page + 1) : null,
    gap_after: page < count - 2 ? "…" : "",
    last: page < count - 1 ? link(count) : null,
  };
  return count > 1 ? [...fill("pager", pages).children] : [];
}
