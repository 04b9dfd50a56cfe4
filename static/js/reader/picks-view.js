// Fills the lists of For you.

import { $, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { card } from "../titles/cards.js";
import { predictionText, tooShortText } from "./taste.js";

/** @import { Title } from "../titles/titles.js" */
/** @import { List } from "./list.js" */

export const PICKS_AT_A_TIME = 20;
const EXTRAS_SHOWN = 12;

/**
 * @param {Awaited<ReturnType<typeof import("./picks.js").recommend>>} offered
 * @param {{list: List | null, isGuest: boolean, pickedIds: number[], pages: number}} reader
 */
export function showPicks({ prediction, picks, nextParts, extras, wishlist }, { list, isGuest, pickedIds, pages }) {
  /** @param {Title} title */
  const predicted = (title) =>
    prediction.isPersonal && el("span", { class: "predicted" }, predictionText(prediction, title.position));

  /** "Liked" is said only of what the reader voted up or picked. @param {Title | undefined} because */
  function reason(because) {
    if (!because) return prediction.isPersonal ? "" : _("Well rated");
    const [entry, { name }] = [list?.entries.get(because.id), because];
    if (isGuest) return _("For readers of %(name)s", { name });
    if (entry?.vote || pickedIds.includes(because.id)) return _("Because you liked %(name)s", { name });
    return entry?.status === "reading"
      ? _("Because you are reading %(name)s", { name })
      : _("Because you read %(name)s", { name });
  }

  /** @param {{title: Title, after: Title | undefined}} continuation */
  function continued({ title, after }) {
    return card(title, [after && _("After %(name)s", { name: after.name }), predicted(title)], { withOrder: !after });
  }

  const shown = PICKS_AT_A_TIME * pages;
  $("#picks-heading").textContent = isGuest ? _("Picks for %(name)s", { name: list?.source ?? "" }) : _("Your picks");
  const basis = list && pickedIds.length ? _("From the list and the titles that you picked, together.") : "";
  $("#picks-note").textContent = `${basis} ${list && !prediction.isPersonal ? tooShortText() : ""}`.trim();
  $("#picks").replaceChildren(
    ...picks.slice(0, shown).map(({ title, because }) => card(title, [reason(because), predicted(title)])),
  );
  $("#continue").replaceChildren(...nextParts.map(continued));
  $("#extras").replaceChildren(...extras.slice(0, EXTRAS_SHOWN * pages).map(continued));
  $("#wishlist").replaceChildren(...wishlist.slice(0, shown).map((title) => card(title, [predicted(title)])));
  $("#no-picks").hidden = picks.length > 0;
  $("#more").hidden = Math.max(picks.length, wishlist.length) <= shown;
  $("#by-taste").hidden = isGuest || !prediction.isPersonal;
}

/** Leaves nothing of a list in the page, not even out of sight. */
export function clearPicks() {
  for (const id of [
    "picks",
    "continue",
    "extras",
    "wishlist",
    "picks-heading",
    "picks-note",
    "glance",
    "two-lists",
    "own-link",
  ]) {
    $(`#${id}`).replaceChildren();
  }
  $("#results").hidden = true;
}
