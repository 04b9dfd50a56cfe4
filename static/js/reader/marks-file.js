// The reader's marks as a file, since they exist nowhere else. It has VNDB's ids and votes from 1 to 10.

import { titleCode, titleIdIn } from "../core/addresses.js";
import { saveFile } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { areAlike, ownMarks } from "./list.js";
import { ListError } from "./list-error.js";

/** @import { Entries, Entry, Status } from "./list.js" */

const FORMAT = "vnrank-marks-1";
/** @type {Status[]} */
const STATUSES = ["read", "wishlist", "blacklist"];

export function saveMarks() {
  const marks = [...ownMarks()].map(([id, { status, vote, date }]) => ({
    id: titleCode(id),
    status,
    vote: vote && vote / 10,
    date,
  }));
  saveFile(new Blob([JSON.stringify({ format: FORMAT, marks }, null, 1)], { type: "application/json" }), "marks.json");
}

/** All of them or an error. @param {string} text @returns {Entries} */
export function marksIn(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {}
  if (file?.format !== FORMAT || !Array.isArray(file.marks))
    throw new ListError(_("This is not a whole file of marks that was saved here, so nothing was loaded."));
  return new Map(file.marks.map(markIn));
}

/** @param {{id?: unknown, status: Status, vote?: unknown, date?: unknown} | null} mark @param {number} at @returns {[number, Entry]} */
function markIn(mark, at) {
  const id = titleIdIn(String(mark?.id));
  const vote = mark?.vote ? Math.round(10 * Number(mark.vote)) : null;
  const date = mark?.date ? String(mark.date) : undefined;
  const isSound = (vote === null || (vote >= 10 && vote <= 100)) && (!date || /^\d{4}-\d\d-\d\d$/.test(date));
  if (!id || !mark || !STATUSES.includes(mark.status) || !isSound)
    throw new ListError(
      _("Mark number %(number)s in this file is malformed, so nothing was loaded.", { number: at + 1 }),
    );
  return [id, { vote, status: mark.status, date }];
}

/** The marks of a file that change the reader's. Of two on one title the later counts, and on the same day the file's,
 * since a changed vote keeps its day. @param {Entries} loaded */
export function newerMarks(loaded) {
  const own = ownMarks();
  return [...loaded].filter(
    ([id, mark]) => (mark.date ?? "") >= (own.get(id)?.date ?? "") && !areAlike(mark, own.get(id)),
  );
}
