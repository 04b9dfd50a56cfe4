// Shows the picks, as soon as the few titles on the first screen are known.

import { language, loadShard, naming } from "../core/data.js";
import { $, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { recall, remember } from "../core/storage.js";
import { card } from "../titles/cards.js";
import { activeFilters, filtersInForce } from "../titles/filters.js";
import { loadTitles, titlesOf } from "../titles/titles.js";
import { actsOn } from "./acts.js";
import { isKnown, meanVote, PICKS } from "./list.js";
import { A_PAGE, fillSection, shownCount } from "./sections.js";

/** @import { Title } from "../titles/titles.js" */
/** @import { List } from "./list.js" */
/** @import { Advice, Pick } from "./picks.js" */
/** @typedef {{list: List | null, isGuest: boolean, pickedIds: number[]}} Reader Whom the page is about. */
/** @typedef {{title: Title, note: string, predicted: string}} Offer */

const [A_PHONE_SCREEN, FEW] = [4, 6];
// "Well rated" is said of this share of the ranking.
const WELL_RATED = 0.2;
// "Liked" is said of a vote that reaches this, and the reader's mean.
const LEAST_CALLED_LIKED = 70;

/** Only the reader's own offers can be acted on. @param {Offer} offer @param {boolean} isGuest */
export function offerCard({ title, note, predicted }, isGuest, withOrder = true) {
  const item = card(title, [note, predicted && el("span", { class: "predicted" }, predicted)], { withOrder });
  if (!isGuest) item.append(actsOn(title.id, title.name));
  return item;
}

/** Finds ranked titles by id. A link's come from a few small files. Those requests name them, so a list takes all.
 * @param {number[]} ids @param {boolean} takesAll @returns {Promise<(id: number | undefined) => Title | undefined>} */
async function titleFinder(ids, takesAll) {
  const files = takesAll ? [] : await Promise.all(ids.map((id) => loadShard("cards", id)));
  const groups = files.map(({ rows, names, genres }) => titlesOf(rows, names[naming()], genres[language]));
  const { byId } = takesAll
    ? await loadTitles()
    : { byId: new Map(groups.map((own, i) => [ids[i], own.byId.get(ids[i])])) };
  return (id) => byId.get(id ?? 0);
}

/** @param {Reader} reader @param {Advice} advice @returns {(title: Title, because: Title | undefined) => string} */
function reasons({ list, isGuest, pickedIds }, { ids, isPersonal }) {
  const leastLiked = Math.max(LEAST_CALLED_LIKED, meanVote(list?.entries));
  return (title, because) => {
    const isWellRated = title.rank > 0 && title.rank <= WELL_RATED * ids.length;
    if (!because) return isWellRated && !isPersonal ? _("Well rated") : "";
    const [entry, { name }] = [list?.entries.get(because.id), because];
    if (!list || (!isGuest && (entry?.vote ?? 0) >= leastLiked)) return _("Because you liked %(name)s", { name });
    if (isGuest || pickedIds.length) return _("For readers of %(name)s", { name });
    return entry?.status === "reading"
      ? _("Because you are reading %(name)s", { name })
      : _("Because you read %(name)s", { name });
  };
}

/** @param {Reader} reader @param {Offer[]} offers @param {number} total @param {string} note */
function showOffers({ list, isGuest }, offers, total, note) {
  $("#picks-heading").textContent = isGuest ? _("Picks for %(name)s", { name: list?.source ?? "" }) : _("Your picks");
  $("#picks-note").textContent = note;
  const cards = offers.map((offer) => offerCard(offer, isGuest));
  fillSection("picks", cards, total);
  $("#no-picks").hidden = total > 0;
  $("#results").hidden = false;
}

/** Returns the picked titles; one that is unranked is undefined.
 * @param {Reader} reader @param {Advice} advice @param {Pick[]} picks @param {() => boolean} isStale */
export async function showPicks(reader, advice, picks, isStale) {
  const { list, isGuest, pickedIds } = reader;
  const [count, reasonFor] = [shownCount("picks", pickedIds.length ? A_PAGE : FEW), reasons(reader, advice)];
  const basis = list && pickedIds.length ? _("Like the titles that you picked, without those on the list.") : "";
  const note = `${basis} ${advice.caveat}`.trim();
  /** @param {number} length */
  async function show(length) {
    const shown = picks.slice(0, length);
    const titleOf = await titleFinder([...pickedIds, ...shown.map(({ id }) => id)], Boolean(list) || count > A_PAGE);
    const offers = shown.map(({ id, becauseId }) => {
      const title = /** @type {Title} */ (titleOf(id));
      return { title, note: reasonFor(title, titleOf(becauseId)), predicted: advice.predicted(title) };
    });
    if (isStale()) return [];
    showOffers(reader, offers, picks.length, note);
    $("#by-taste").hidden = isGuest || !advice.isPersonal;
    if (list && !isGuest && !pickedIds.length) remember(PICKS, { ...setting(), offers: offers.slice(0, FEW), note });
    return pickedIds.map(titleOf);
  }
  if (!list && $("#results").hidden) await show(A_PHONE_SCREEN);
  return show(count);
}

/** Stored picks hold only for the same scripts, words and filters. */
function setting() {
  const query = filtersInForce();
  const filters = [...activeFilters(query)].map(([filter, value]) => `${filter.key}=${value}`);
  const key = [import.meta.url, language, naming(), query.get("niche"), ...filters].join(" ");
  return { key, build: document.documentElement.dataset.build };
}

/** A list's picks take seconds on a slow phone, so those of the last visit stand in meanwhile. @param {Reader} reader */
export function showEarlierPicks(reader) {
  const [earlier, { key, build }] = [recall(PICKS), setting()];
  /** @type {Offer[]} */
  const offers =
    earlier?.key === key ? earlier.offers.filter((/** @type {Offer} */ own) => !isKnown(own.title.id)) : [];
  // A cover may have been flagged since.
  for (const { title } of build === earlier?.build ? [] : offers) title.cover = 0;
  if (!offers.length) return;
  showOffers(reader, offers, offers.length, earlier.note);
  $("#results").classList.add("earlier");
}
