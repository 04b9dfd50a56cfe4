// What the reader's list adds to any page.

import { $, $$ } from "../core/dom.js";
import { badgeOf } from "./badge.js";
import { readerList } from "./list.js";

let hasHadList = false;

/** A ranking's first rows must not wait for this, so its tools call it. For you has its own notes, and maybe for a guest.
 * The page is whole without it, so a failure is no news. */
export function fitOrderNotes() {
  hasHadList ||= Boolean(readerList());
  if (hasHadList && $(".order, #card") && !$(".tools:not(.ready), .for-you"))
    import("./order-notes.js").then(({ fitToList }) => fitToList()).catch(() => {});
}

/** Marks the titles on the reader's list, and on a title's page adds their part. */
export async function showList() {
  for (const mark of $$("main .mark")) mark.remove();
  if (readerList()) for (const cite of $$("main cite")) cite.after(badgeOf(Number(cite.dataset.id)) ?? "");
  fitOrderNotes();
  const { id } = $("main").dataset;
  if (id) await (await import("./title-page.js")).showYours(Number(id));
}
