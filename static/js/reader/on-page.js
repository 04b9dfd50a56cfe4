// What the reader's list adds to any page.

import { $, $$ } from "../core/dom.js";
import { readerList } from "./list.js";
import { markOf } from "./marks.js";

/** Marks the titles on the reader's list, and on a title's page predicts their vote. */
export async function showList() {
  for (const mark of $$("main .mark")) mark.remove();
  if (readerList()) for (const cite of $$("main cite")) cite.after(markOf(Number(cite.dataset.id)) ?? "");
  const { id } = $("main").dataset;
  if (id && (readerList() || document.querySelector(".predicted"))) {
    await (await import("./title-prediction.js")).showPrediction(Number(id));
  }
}
