// One method's ranking, with its rows and its pager in words, as generator/vnrank/site/render/shown.py has them.

import { load } from "../core/data.js";
import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { queryWith } from "../core/query.js";
import { fill } from "../core/template.js";
import { marked, scoreText, shownTitle } from "./cards.js";
import { loadTitles } from "./titles.js";

/** @import { ShownPager, ShownRow } from "../core/contract.js" */
/** @import { Title } from "./titles.js" */
/** @typedef {Title & {place: number, shownScore: string, previous: number}} Ranked `place` is its rank by this method. */
/** @typedef {Record<string, Int32Array>} Sides The ranks by other methods, by position. */

const MAIN_METHOD = "strength";

/** The titles that `method` ranks, best first. @param {string} method @param {boolean} hasMoves @returns {Promise<Ranked[]>} */
export async function loadRanking(method, hasMoves) {
  // The titles themselves hold the main method's ranks and scores.
  const [{ all }, file] = await Promise.all([
    loadTitles(),
    method !== MAIN_METHOD || hasMoves ? load("ranks", method) : null,
  ]);
  const ranked = all.map((title, at) => {
    const place = file ? file.rank[at] : title.rank;
    const score = file ? (file.score[at] / 10 ** file.places).toFixed(file.places).replace("-", "−") : scoreText(title);
    return { ...title, place, shownScore: score, previous: file?.previous[at] ?? place };
  });
  return ranked.filter(({ place }) => place).sort((a, b) => a.place - b.place || a.id - b.id);
}

/** @returns {Promise<Sides>} */
export async function loadSides() {
  const { methods, ranks } = await load("sides");
  return Object.fromEntries(methods.map((key, i) => [key, ranks.subarray((i * ranks.length) / methods.length)]));
}

/** @param {string} sign @param {number} places */
const signed = (sign, places) => (places > 0 ? sign + places : "");

/** @param {Ranked} title @param {{method: string, columns: string[], sides: Sides, note?: (title: Title) => string}} table */
export function row(title, { method, columns, sides, note }) {
  const { place, previous, position } = title;
  const ranks = columns.map((key) => [key, sides[key]?.[position] || "–"]);
  /** @type {ShownRow} */
  const row = {
    title: shownTitle(title),
    rank: place,
    range: method === MAIN_METHOD ? `${title.low}–${title.high}` : "",
    rise: previous ? signed("▲", previous - place) : _("new"),
    fall: previous ? signed("▼", place - previous) : "",
    score: title.shownScore,
    sides: { ...Object.fromEntries(ranks), vndb: title.vndb || "–" },
    above_vndb: signed("+", (title.vndb || place) - place),
    below_vndb: signed("−", place - (title.vndb || place)),
  };
  return marked(fill("row", { row, notes: note && el("small", { class: "predicted" }, note(title)) }));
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
