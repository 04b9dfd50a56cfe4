// A list of titles as a file that spreadsheets open.

import { titleOnVndb } from "../core/addresses.js";
import { saveFile } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { lengthText } from "../titles/cards.js";

/** @import { Ranked } from "../titles/rows.js" */

// Without this mark, Excel takes the file for text in the system's own encoding.
const BYTE_ORDER_MARK = "\ufeff";
const NEEDS_QUOTES = /[",;\r\n]/;

/** A leading apostrophe makes a spreadsheet take a would-be formula as text. @param {string | number} value */
function cell(value) {
  if (typeof value === "number") return String(value);
  const text = value.replace(/^(\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'$1");
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Ranked[]} titles @param {string} name @param {Map<number, number>} [places] By id, in a filtered list. */
export function saveCsv(titles, name, places) {
  /** @type {[string, (title: Ranked) => string | number][]} */
  const columns = [
    [_("Rank"), (title) => title.standing],
    [_("Title"), (title) => title.name],
    [_("Score"), (title) => Number(title.shownScore.replace("−", "-"))],
    [_("Votes"), (title) => title.votes],
    [_("Year"), (title) => title.year || ""],
    [_("Developer"), (title) => title.developer],
    [_("Length"), (title) => lengthText(title)],
    [_("Genre"), (title) => title.genre],
    [_("Start with"), (title) => title.start?.name ?? ""],
    [_("VNDB rank"), (title) => title.vndb_rank || ""],
    ["VNDB", (title) => titleOnVndb(title.id)],
  ];
  if (places) columns.push([_("Place"), (title) => places.get(title.id) ?? ""]);
  const rows = [columns.map(([heading]) => heading), ...titles.map((title) => columns.map(([, read]) => read(title)))];
  const text = rows.map((values) => `${values.map(cell).join()}\r\n`).join("");
  saveFile(new Blob([BYTE_ORDER_MARK, text], { type: "text/csv" }), `${name}.csv`);
}
