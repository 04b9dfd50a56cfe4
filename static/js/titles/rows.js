// One method's ranking, and its rows. templates/ranking.html makes the same rows for the static pages.

import { load } from "../core/data.js";
import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { byline, dotted, movement, orderNote, pictured } from "./cards.js";
import { loadTitles } from "./titles.js";

/** @import { Title } from "./titles.js" */
/** @typedef {Title & {place: number, shownScore: string, previous: number | undefined}} Ranked `place` is its rank by this method. */
/** @typedef {Record<string, Int32Array>} Sides The ranks by other methods, by position. */

export const MAIN_METHOD = "strength";

/** The titles that `method` ranks, best first. @param {string} method @param {boolean} hasMoves @returns {Promise<Ranked[]>} */
export async function loadRanking(method, hasMoves) {
  // The titles themselves hold the main method's ranks and scores.
  const needsFile = method !== MAIN_METHOD || hasMoves;
  const [{ all }, file] = await Promise.all([loadTitles(), needsFile ? load(`ranks/${method}`) : null]);
  const ranked = all.map((title) => {
    const { position } = title;
    if (!file) return { ...title, place: title.rank, shownScore: title.score.toFixed(2), previous: undefined };
    const place = position + 1 - file.lead[position];
    const shownScore = (file.score[position] / 10 ** file.places).toFixed(file.places).replace("-", "−");
    return { ...title, place, shownScore, previous: file.gained ? place + file.gained[position] : undefined };
  });
  return ranked.filter(({ place }) => place).sort((a, b) => a.place - b.place || a.id - b.id);
}

/** @param {Ranked} title @param {{method: string, columns: string[], sides: Sides, note?: (title: Title) => string}} table */
export function row(title, { method, columns, sides, note }) {
  const range = method === MAIN_METHOD && el("small", {}, `${title.low}–${title.high}`);
  const moved =
    title.previous === 0
      ? el("small", { class: "up" }, _("new"))
      : movement((title.previous ?? title.place) - title.place);
  const kind = dotted(title.lengthName, title.genre);
  const predicted = note && el("small", { class: "predicted" }, note(title));
  return el(
    "tr",
    {},
    el("th", {}, title.place, range, moved),
    el(
      "td",
      {},
      pictured(title),
      el("small", {}, byline(title)),
      kind && el("small", {}, kind),
      orderNote(title),
      predicted,
    ),
    el("td", {}, title.shownScore),
    columns.map((key) => el("td", {}, sides[key]?.[title.position] || "–")),
    el("td", {}, title.vndb || "–", movement(title.vndb && title.vndb - title.place, "+−")),
  );
}
