// What the reader's list adds to any page.

import { $, $$ } from "../core/dom.js";
import { badgeOf } from "./badge.js";
import { readerList } from "./list.js";

/** Marks the titles on the reader's list, and on a title's page adds their part. */
export async function showList() {
  for (const mark of $$("main .mark")) mark.remove();
  if (readerList()) for (const cite of $$("main cite")) cite.after(badgeOf(Number(cite.dataset.id)) ?? "");
  const { id } = $("main").dataset;
  if (id) await (await import("./title-page.js")).showYours(Number(id));
}
