// The predicted vote on a title's page.

import { $, el } from "../core/dom.js";
import { readerList } from "./list.js";
import { predictionText, predictVotes, tooShortText } from "./taste.js";

/** @param {number} id */
export async function showPrediction(id) {
  const list = readerList();
  // The reader's own vote on the title must not help to predict it.
  const prediction = list && (await predictVotes(new Map([...list.entries].filter(([other]) => other !== id))));
  if (list !== readerList()) return;
  document.querySelector(".predicted")?.remove();
  if (!prediction) return;
  const text = prediction.isPersonal ? predictionText(prediction, prediction.ids.indexOf(id)) : tooShortText();
  $(".hero > :last-child").prepend(el("p", { class: "predicted" }, text));
}
