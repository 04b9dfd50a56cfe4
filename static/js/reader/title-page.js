// What a title's page has for its reader: the buttons that mark it, and the vote that they would give it.

import { titleOnVndb } from "../core/addresses.js";
import { $, el, refill } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { actsOn } from "./acts.js";
import { readerList } from "./list.js";

/** @param {number} id */
export async function showYours(id) {
  const [holder, list] = [$("#yours"), readerList()];
  const acts = actsOn(id, $("h1 cite").textContent);
  const link = el("a", { href: titleOnVndb(id) }, _("Mark it on VNDB too"));
  const note = list?.entries.get(id)?.isMark ? [el("small", {}, _("Kept in this browser only."), " ", link)] : [];
  const shown = holder.querySelector(".predicted");
  // The reader's own vote on the title must not help to predict it.
  const voted = new Map([...(list?.entries ?? [])].filter(([other, { vote }]) => vote && other !== id));
  refill(holder, [acts, ...(voted.size && shown ? [/** @type {Element} */ (shown.cloneNode(true))] : []), ...note]);
  // Fetched now, since fetching it at a tap would tell the host which title was marked.
  import("./marking.js").catch(() => {});
  if (!list) return;

  const { predictionText, predictVotes, tooShortText } = await import("./taste.js");
  const prediction = await predictVotes(voted);
  if (list !== readerList() || !voted.size) return;
  const text = prediction.isPersonal ? predictionText(prediction, prediction.ids.indexOf(id)) : tooShortText();
  refill(holder, [actsOn(id, $("h1 cite").textContent), el("p", { class: "predicted" }, text), ...note]);
}
