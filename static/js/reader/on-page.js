// What the reader's list adds to any page.

import { $, $$ } from "../core/dom.js";
import { readerList } from "./list.js";
import { markOf } from "./marks.js";

/** Marks the titles on the reader's list, and on a title's page adds their part. */
export async function showList() {
  for (const mark of $$("main .mark")) mark.remove();
  if (readerList()) for (const cite of $$("main cite")) cite.after(markOf(Number(cite.dataset.id)) ?? "");
  const { id } = $("main").dataset;
  if (id) await (await import("./title-page.js")).showYours(Number(id));
}
