// The For you page. The picks come first; the forms and the other sections load around them.

import { idsIn, titleCode } from "../core/addresses.js";
import { DataError, loadShard, once, script } from "../core/data.js";
import { $, $$, chip, field } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { readerList } from "../reader/list.js";
import { recommend } from "../reader/picks.js";
import { filterFor, filtersInForce } from "../titles/filters.js";
import { oneASeries } from "../titles/titles.js";

/** @import { Turn } from "../core/query.js" */
/** @import { Advice } from "../reader/picks.js" */
/** @import { Reader } from "../reader/picks-view.js" */

/** It comes while the picks are being scored. Its own imports are named here, so that they come at once and not in turn. */
const loadView = once(async () => {
  const imported = ["titles/cards", "core/template", "reader/acts", "reader/badge", "reader/sections"];
  const [view] = await script(
    Promise.all([import("../reader/picks-view.js"), ...imported.map((name) => import(`../${name}.js`))]),
  );
  return view;
});
const loadWays = () => script(import("../reader/ways.js"));
const loadToolbar = once(async () => {
  const [{ connectFilters }, { showInForce }] = await script(
    Promise.all([import("../titles/filter-form.js"), import("../titles/in-force.js")]),
  );
  return { showFilters: connectFilters($(".toolbar"), go), showInForce };
});

/** A filter or another page of a section needs no new scores. @type {{key: string, list: unknown, advice: Advice} | null} */
let latest = null;

/** @param {Reader} reader @param {URLSearchParams} query */
async function adviceFor({ list, pickedIds }, query) {
  const niche = Math.min(1, Math.max(0, Number(query.get("niche")) / Number(field("[name=niche]").max) || 0));
  const key = `${pickedIds} ${niche}`;
  if (latest?.key === key && latest.list === list) return latest.advice;
  const advice = await recommend(list, pickedIds, niche);
  latest = { key, list, advice };
  return advice;
}

/** Leaves nothing of a list in the page, not even out of sight. */
function clearResults() {
  latest = null;
  for (const holder of $$("#results :is(ol, .rule, h2 small), #picks-heading, #contents small, #favourites, #guest"))
    holder.replaceChildren();
  for (const part of $$("#results, #results > section:not(#your-picks, #share)")) part.hidden = true;
}

/** What is below the picks. The page does not wait for it. @param {Reader} reader @param {Advice} advice @param {Turn} turn */
async function showRest(reader, advice, { isStale }) {
  const own = readerList();
  const showHome = async () => (await script(import("../reader/home.js"))).showHome(reader, advice, isStale);
  const showGuest = async () => {
    const { list, isGuest } = reader;
    const content = list && isGuest ? await (await script(import("../reader/guest.js"))).guestSections(list, own) : [];
    if (!isStale()) $("#guest").replaceChildren(...content);
  };
  $("#results").ariaBusy = "true";
  try {
    await Promise.all([showHome(), showGuest()]);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    if (!isStale())
      complain(
        error.message,
        error.remedy(() => go()),
      );
  }
  if (!isStale()) $("#results").ariaBusy = "false";
}

/** @param {Turn} turn */
async function show(turn) {
  const { query, isStale } = turn;
  if ($("#status").matches(".error")) say("");
  const pickedIds = idsIn(query.get("v"));
  const guest = query.has("u") ? (await loadWays()).guestList() : null;
  const reader = { list: guest ?? readerList(), isGuest: Boolean(guest), pickedIds };
  if (isStale()) return;
  $("main").classList.toggle("guest", reader.isGuest);
  $("main").classList.toggle("at-home", Boolean(reader.list) && !guest);
  const isEmpty = !reader.list && !pickedIds.length;
  if (isEmpty) clearResults();
  const showsEarlier = turn.isArrival && reader.list && !pickedIds.length;

  const showWhose = () => loadWays().then((ways) => isStale() || ways.showWhose(reader));
  // A link's picks wait for nothing that they do not need.
  const isBareLink = !reader.list && $("#results").hidden;
  if (isEmpty) return void (await showWhose());
  const [{ showPicks }, advice, filter] = await Promise.all([
    loadView(),
    adviceFor(reader, query),
    filterFor(filtersInForce(query)),
    isBareLink ? Promise.all(pickedIds.map((id) => loadShard("cards", id))) : showWhose(),
    showsEarlier && loadView().then(({ showEarlierPicks }) => isStale() || showEarlierPicks(reader)),
  ]);
  if (isStale()) return;
  const picked = await showPicks(reader, advice, oneASeries(filter(advice.fresh)), isStale);
  const [{ pick }, { showFilters, showInForce }] = await Promise.all([
    loadWays(),
    loadToolbar(),
    isBareLink && showWhose(),
  ]);
  if (isStale()) return;
  const others = (/** @type {number} */ id) => pickedIds.filter((other) => other !== id);
  $("#favourites").replaceChildren(
    ...pickedIds.map((id, i) => chip(picked[i]?.name ?? titleCode(id), () => pick(others(id)))),
  );
  const unranked = pickedIds.find((_id, i) => !picked[i]);
  if (unranked) complain(_("%(id)s is not a ranked title.", { id: titleCode(unranked) }));
  await showFilters(query);
  showInForce(filter.tally(advice.fresh));
  $(".toolbar").inert = false;
  $("#results").classList.remove("earlier");

  const rest = showRest(reader, advice, turn);
  if (turn.isReturn) await rest;
  // An anchor's section was not there when the browser looked for it.
  else if (turn.isArrival && location.hash)
    rest.then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
}

const go = followQuery(show, clearResults);
