// Reads a list from VNDB's XML export.

import { titleIdIn } from "../core/addresses.js";
import { _ } from "../core/i18n.js";
import { ListError } from "./list-error.js";
import { entriesOf } from "./vndb-entries.js";

// XML forbids control characters, raw or by number, but VNDB copies them from a reader's notes.
const FORBIDDEN = /(?![\t\n\r])\p{Cc}|[\ufffe\uffff]|&#(?:x0*1?[\da-f]|0*(?:[12]?\d|3[01]));/giu;

/** @param {string} text @param {string} fileName */
export function listInExport(text, fileName) {
  const xml = new DOMParser().parseFromString(text.replace(FORBIDDEN, " "), "application/xml");
  if (!xml.querySelector("vndb-export") || xml.querySelector("parsererror")) {
    throw new ListError(
      _("This file is not a whole VNDB list export in UTF-8. Export your list again, and use that XML file as it is."),
    );
  }
  // `vn` elements also stand under length votes and reviews, and a release has children of the same names.
  const entries = [...xml.querySelectorAll("vndb-export > vns > vn")].map(entryOf);
  if (!entries.length) throw new ListError(_("The list in this export is empty."));
  const user = xml.querySelector("vndb-export > user > name")?.textContent || undefined;
  return { source: user ?? fileName, user, entries: entriesOf(entries) };
}

/** @param {Element} vn */
function entryOf(vn) {
  const code = vn.getAttribute("id") ?? "";
  const written = vn.querySelector(":scope > vote")?.textContent.trim();
  const vote = written ? Math.round(Number(written) * 10) : null;
  if (!titleIdIn(code) || !(vote === null || (vote >= 10 && vote <= 100))) {
    throw new ListError(
      _("The export's entry %(id)s has a malformed id or vote, so nothing was loaded.", { id: code }),
    );
  }
  const labels = [...vn.querySelectorAll(":scope > label")].map((label) => Number(label.getAttribute("id")));
  const finished = vn.querySelector(":scope > finished")?.textContent.trim();
  const voted = vn.querySelector(":scope > vote")?.getAttribute("timestamp") ?? undefined;
  return { id: titleIdIn(code), vote, labels, finished, voted };
}
