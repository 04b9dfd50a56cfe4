// Reads pasted text as lines of a title and a score. Each layout is tried, and the one that makes most sense wins.

import { _, number } from "../core/i18n.js";
import { ListError } from "../reader/list-error.js";
import { readProse } from "./prose.js";
import { readTable } from "./table.js";

/** @import { Status } from "../reader/list.js" */
/** @import { Score } from "./scores.js" */
/**
 * @typedef {object} Line
 * @property {string} text As the reader would know it again.
 * @property {string} name
 * @property {(Score | undefined)[]} scores One for each of the columns that may hold the scores.
 * @property {string[]} [written] The cells of those columns.
 * @property {Status} [status]
 * @property {string} [date]
 * @property {string} [shorterName] If it has no score but ends in a number: the name, were that a score.
 */
/** @typedef {{lines: Line[], columns: string[]}} Paste The likeliest column comes first. */
/** @typedef {(text: string) => boolean} IsName Whether a title is called so. */

const MOST_LINES = 5000;
const MOST_CHARACTERS = 2_000_000;
const SEPARATORS = ["\t", ",", ";", "|"];

/** @param {string} text */
export function refuseIfTooLong(text) {
  if (text.length > MOST_CHARACTERS || (text.match(/^.*[^\s,;|-]/gm)?.length ?? 0) > MOST_LINES)
    throw new ListError(_("That is too much to read. Paste %(limit)s lines at most.", { limit: number(MOST_LINES) }));
}

/** @param {string} pasted @param {IsName} isName @returns {Paste} */
export function readPaste(pasted, isName) {
  // NFKC would spell these marks out, and so make them a part of the name.
  const text = pasted
    .replace(/[\ufeff™]/g, "")
    .replace(/\r\n?/g, "\n")
    .normalize("NFKC");
  const tables = SEPARATORS.filter((mark) => text.trim().includes(mark)).map((mark) => readTable(text, mark, isName));
  /** A name with its score counts for most. @param {Paste} paste */
  const sense = ({ lines }) =>
    lines.reduce((sum, { name, scores }) => sum + (isName(name) ? 3 : 1) * (scores[0] ? 2 : 1) - 1, 0);
  return [...tables, readProse(text, isName)].reduce((best, paste) => (sense(paste) > sense(best) ? paste : best));
}
