// Reads rows of cells, as copied from a spreadsheet or a web page. The columns may be in any order, among others.

import { _ } from "../core/i18n.js";
import { isCounting, isScoreHeading, loneStatus, scoreIn, statusIn } from "./scores.js";

/** @import { IsName, Paste } from "./paste.js" */

const [LONGEST_CELL, MOST_COLUMNS] = [400, 100];
// Numbers that are not the reader's score: ErogameScape's median, mean and count, a place, a length.
const OTHER_HEADING =
  /^(#|no\.?|id)$|rank|hour|length|time|average|mean|votes|順位|中央値|平均|データ数|時間|排名|序号|时长/i;

/** A cell in quotes may hold the separator, line breaks and doubled quotes. @param {string} text @param {string} separator */
function rowsOf(text, separator) {
  const cell = RegExp(` *(?:"((?:[^"]|"")*)" *|([^${separator}\n]*))([${separator}]|\n|$)`, "g");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? plain).trim().slice(0, LONGEST_CELL));
    if (end !== separator) rows.push([]);
  }
  return rows.filter((row) => row.some((own) => /[^\s:-]/.test(own)));
}

/** @param {string} text @param {string} separator @param {IsName} isName @returns {Paste} */
export function readTable(text, separator, isName) {
  const all = rowsOf(text, separator);
  const places = [...Array(Math.max(1, ...all.map((row) => Math.min(row.length, MOST_COLUMNS)))).keys()];
  /** @param {string[][]} rows @param {number} place */
  const column = (rows, place) => rows.map((row) => row[place] ?? "");

  // Whatever stands above the headings is a caption.
  const isHeadings = (/** @type {string[]} */ row) =>
    row.filter(Boolean).length > 1 && row.some(isScoreHeading) && !row.some(scoreIn);
  const headingsAt = all.slice(0, 10).findIndex(isHeadings);
  const headings = all[headingsAt] ?? [];
  /** @type {string[][]} */
  const rows = [];
  /** For each row, the last status that had a row to itself. @type {Paste["lines"][0]["status"][]} */
  const headedBy = [];
  let section;
  for (const [at, row] of all.entries()) {
    const status = loneStatus(row.join(" ").trim(), isName);
    section = status ?? section;
    if (status || at <= headingsAt || String(row) === String(headings)) continue;
    rows.push(row);
    headedBy.push(section);
  }

  // Some titles are called by a number, and some developers like a title, so different words count for most.
  const naming = places.map((place) =>
    [...new Set(column(rows, place))].reduce(
      (sum, cell) => sum + (/\p{L}/u.test(cell) && !scoreIn(cell) ? (isName(cell) ? 100 : 1) : 0),
      0,
    ),
  );
  const names = naming.indexOf(Math.max(...naming));

  /** @param {number} place */
  function likelihood(place) {
    const [cells, heading] = [column(rows, place).filter((cell) => /[\d★⭐]/.test(cell)), headings[place] ?? ""];
    const count = cells.filter(scoreIn).length;
    if (place === names || 2 * count < cells.filter((cell) => cell !== "0").length || !count) return 0;
    if (OTHER_HEADING.test(heading)) return 0;
    if (isScoreHeading(heading)) return rows.length + count;
    return isCounting(cells.map(Number)) ? 0 : count + (place > names ? 0.5 : 0);
  }
  const likelihoods = places.map(likelihood);
  const scored = places.filter((place) => likelihoods[place]).sort((a, b) => likelihoods[b] - likelihoods[a]);

  return {
    columns: scored.map((place) => headings[place] || _("Column %(number)s", { number: place + 1 })),
    lines: rows.map((row, at) => ({
      text: row[names] || row.join(" ").trim(),
      name: row[names] ?? "",
      scores: scored.map((place) => scoreIn(row[place] ?? "")),
      written: scored.map((place) => row[place] ?? ""),
      status: row.toSpliced(names, 1).map(statusIn).find(Boolean) ?? headedBy[at],
    })),
  };
}
