// The ways to share a list: its link, a post for a forum, a picture, a spreadsheet.

import { titleAddress } from "../core/addresses.js";
import { DataError } from "../core/data.js";
import { $, el, siteName } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { searchOf } from "../core/query.js";
import { dotted, rankText } from "../titles/cards.js";
import { filtersInForce, goesByList } from "../titles/filters.js";
import { saveCsv } from "./csv.js";
import { saveListImage } from "./image.js";
import { asBbcode, asMarkdown } from "./text.js";

/** @import { Entry } from "../titles/order.js" */
/** @import { Ranked } from "../titles/rows.js" */
/**
 * @typedef {object} SharedList
 * @property {string} heading
 * @property {string[]} others The conditions that the heading has no room for.
 * @property {Entry[]} entries
 * @property {(entries: Entry[]) => Promise<Ranked[]>} titlesOf
 * @property {Map<number, number>} [places] By id, if it is filtered.
 * @property {string} fileName
 */

const [IN_A_PICTURE, IN_A_POST] = [10, 25];

/** With the reader's preferences, so that it shows anyone the same list. @param {boolean} fromItsTop */
function address(fromItsTop) {
  const query = filtersInForce();
  if (fromItsTop) query.delete("page");
  if (fromItsTop && Number($(".ranking").dataset.page) > 1) query.set("page", "1");
  return location.origin + location.pathname + searchOf(query);
}

/** @param {SharedList} list */
function remarksOn({ others }) {
  /** @type {HTMLSelectElement} */
  const sort = $("[name=sort]");
  const order = sort.selectedIndex > 0 ? _("Sorted by: %(order)s", { order: sort.selectedOptions[0].text }) : "";
  const conditions = others.join(_(", "));
  const only = conditions && _("Only titles %(conditions)s", { conditions });
  return [only, order].filter(Boolean);
}

/** @param {SharedList} list @param {Ranked} title */
const noteOn = ({ places }, { developer, year, standing }) =>
  dotted(developer, year, places && _("%(rank)s overall", { rank: rankText(standing) }));

/** Where the clipboard is refused, the reader gets the text to copy by hand.
 * @param {string} text @param {string} done @param {HTMLElement} report */
async function copy(text, done, report) {
  try {
    await navigator.clipboard.writeText(text);
    report.textContent = done;
  } catch {
    const box = /** @type {HTMLTextAreaElement} */ (el("textarea", { readonly: true, rows: 4 }, text));
    report.replaceChildren(el("label", {}, _("Your browser did not allow copying. Copy it from here:"), box));
    box.focus();
    box.select();
  }
}

/** @param {string} way @param {SharedList} list @param {HTMLElement} report */
async function shareTitles(way, list, report) {
  const { heading, entries, fileName } = list;
  const titles = await list.titlesOf(
    way === "csv" ? entries : entries.slice(0, way === "image" ? IN_A_PICTURE : IN_A_POST),
  );
  if (!titles.length) {
    report.textContent = _("No title matches these filters.");
  } else if (way === "csv") {
    saveCsv(titles, fileName, list.places);
    report.textContent = _("The download has begun.");
  } else if (way === "image") {
    const drawn = titles.map((title) => ({ name: title.name, note: noteOn(list, title), figure: title.shownScore }));
    await saveListImage({ heading, lines: remarksOn(list), titles: drawn, fileName: `${fileName}.png` });
    report.textContent = _("The download has begun.");
  } else {
    const lines = titles.map((title) => ({
      name: title.name,
      href: titleAddress(title.id),
      note: dotted(title.shownScore, noteOn(list, title)),
    }));
    const source = dotted(siteName(), $("footer p").textContent);
    const post = { heading, href: address(true), remarks: remarksOn(list), lines, source };
    const text = way === "markdown" ? asMarkdown(post) : asBbcode(post);
    await copy(text, _("Copied the top %(count)s.", { count: lines.length }), report);
  }
}

/** Says in `report` how it went.
 * @param {string} way The value of a button of the menu. @param {() => Promise<SharedList>} listNow @param {HTMLElement} report */
export async function share(way, listNow, report) {
  if (way === "link") {
    const done = goesByList(filtersInForce())
      ? _("Copied the link. It goes by the list of whoever opens it, so others will not see these titles.")
      : _("Copied the link.");
    return copy(address(false), done, report);
  }
  try {
    await shareTitles(way, await listNow(), report);
  } catch (error) {
    report.textContent = error instanceof DataError ? error.message : _("Your browser could not make the file.");
  }
}
