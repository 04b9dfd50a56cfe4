// The For you page. It shows the reader's own list, or a guest's list that is kept only while the page is open.

import { forYouAddress, idsIn, titleCode, userIn } from "../core/addresses.js";
import { $, chip, el, field } from "../core/dom.js";
import { _, around, ngettext } from "../core/i18n.js";
import { currentQuery, followQuery } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { offerImports } from "../importing/forms.js";
import { forgetList, keepList, readerList } from "../reader/list.js";
import { onFileGiven, onNameGiven } from "../reader/list-forms.js";
import { isLoading, loadList, stopLoading } from "../reader/loading.js";
import { recommend } from "../reader/picks.js";
import { clearPicks, PICKS_AT_A_TIME, showPicks } from "../reader/picks-view.js";
import { connectStarter } from "../reader/starter.js";
import { forgetUnfinished } from "../reader/vndb-api.js";
import { titlePicker } from "../search/lazy.js";
import { connectFilters } from "../titles/filter-form.js";
import { filterFor } from "../titles/filters.js";
import { loadTitles } from "../titles/titles.js";

/** @import { List } from "../reader/list.js" */
/** @import { Turn } from "../core/query.js" */

/** @type {{name: string, list: List} | null} */
let guest = null;

const guestName = () => userIn(currentQuery().get("u")?.trim() ?? "");
/** @param {number[]} ids */
const pick = (ids) => go({ v: [...new Set(ids)].map(titleCode).join(), page: "" });

/** Says whose list the page is about, or offers to load a guest's. @param {List | null} list @param {boolean} isGuest */
function showWhose(list, isGuest) {
  $("#offer").hidden = isGuest || !guestName();
  $("#offer span").textContent = _(
    "This link is about the public VNDB list of %(name)s. Your own list stays as it is.",
    { name: guestName() },
  );
  const count = list?.entries.size ?? 0;
  const summary = list?.source
    ? ngettext("The list of %(name)s: %(n)s title.", "The list of %(name)s: %(n)s titles.", count, {
        name: list.source,
      })
    : ngettext("You have rated %(n)s title.", "You have rated %(n)s titles.", count);
  $("#loaded").hidden = !list;
  $("#loaded span").textContent = list ? summary : "";
  $("#forget").hidden = isGuest;
  $("#leave").hidden = !isGuest;
  $("#adopt").hidden = !isGuest || Boolean(readerList()?.source);
}

/** The parts below the picks, which only a list has. @param {List | null} list @param {boolean} isGuest @param {Turn} turn */
async function showAboutList(list, isGuest, { isStale }) {
  const own = readerList();
  const glance = list ? await (await import("../reader/glance-view.js")).glanceSection(list) : [];
  const both = list && own && isGuest ? await (await import("../reader/two-lists.js")).twoListsSection(own, list) : [];
  if (isStale()) return;
  for (const [section, content] of /** @type {const} */ ([
    [$("#glance"), glance],
    [$("#two-lists"), both],
  ])) {
    section.replaceChildren(...content);
    section.hidden = !content.length;
  }
  $("#share").hidden = !own;
  const link = own?.user && el("a", { href: forYouAddress(own.user) }, forYouAddress(own.user));
  $("#own-link").replaceChildren(
    ...(link ? around(_("If your list is public, friends can see it at %(link)s"), link) : []),
  );
}

const go = followQuery(async (turn) => {
  const { query, isStale } = turn;
  const guestList = guest?.name === guestName() ? guest.list : null;
  const [list, isGuest, pickedIds] = [guestList ?? readerList(), Boolean(guestList), idsIn(query.get("v"))];
  showWhose(list, isGuest);
  $("#starter").hidden = Boolean(list?.source) || (pickedIds.length > 0 && !list);
  if (!isLoading()) say("");
  if (!list && !pickedIds.length) {
    $("#favourites").replaceChildren();
    return clearPicks();
  }

  const [{ byId }, filter] = await Promise.all([loadTitles(), filterFor(query), showFilters(query)]);
  const niche = Number(field("[name=niche]").value) / Number(field("[name=niche]").max);
  const offered = await recommend(list?.entries ?? new Map(), pickedIds, niche, filter);
  if (isStale()) return;
  const chips = pickedIds.map((id) =>
    chip(byId.get(id)?.name ?? titleCode(id), () => pick(pickedIds.filter((other) => other !== id))),
  );
  $("#favourites").replaceChildren(...chips);
  showPicks(offered, { list, isGuest, pickedIds, pages: Math.max(1, Math.floor(Number(query.get("page"))) || 1) });
  $("#results").hidden = false;
  const unranked = pickedIds.find((id) => !byId.has(id));
  if (unranked) complain(_("%(id)s is not a ranked title.", { id: titleCode(unranked) }));
  await showAboutList(list, isGuest, turn);
  if (turn.isArrival && !history.state && !location.hash) showResultsFirst();
}, clearPicks);
const showFilters = connectFilters($(".toolbar"), go);

/** Someone who follows a link to picks, or comes back with a list, wants to see them and not the ways to make some. */
function showResultsFirst() {
  if (currentQuery().has("v")) bringUp("#picker");
  else if (readerList()?.source && !guestName() && $("#picks").getBoundingClientRect().top > innerHeight)
    bringUp("#loaded");
}

/** On a phone, the results would otherwise appear below the screen. @param {string} selector */
function bringUp(selector) {
  if ($("#results").getBoundingClientRect().top > innerHeight / 2) $(selector).scrollIntoView();
}

function complainOfStorage() {
  complain(
    _("Your browser could not store this, so it lasts only until you leave the page. What was stored before is kept."),
  );
}

/** @param {List} list */
async function takeOwn(list) {
  const isStored = keepList(list);
  await go({ u: "", page: "" });
  bringUp("#loaded");
  if (!isStored) complainOfStorage();
}

/** @param {List} list */
async function takeGuest(list) {
  guest = { name: guestName(), list };
  await go();
  $("#loaded").scrollIntoView();
}

/** Ends any load, and empties whatever holds a name. */
function forgetTraces() {
  stopLoading();
  forgetUnfinished();
  clearPicks();
  for (const box of ["#user", "#friend", "#file"]) field(box).value = "";
}

onNameGiven("#user", (name) => loadList(name, takeOwn));
offerImports($("#more-ways"), (source, rows) =>
  takeOwn({ source, entries: new Map(rows.map(({ id, ...entry }) => [id, entry])) }),
);
onFileGiven((file) => loadList(file, takeOwn));
onNameGiven("#friend", async (name) => {
  await go({ u: name, page: "" });
  loadList(name, takeGuest);
});
titlePicker(field("#favourite"), async (id) => {
  await pick([...idsIn(currentQuery().get("v")), id]);
  bringUp("#picker");
});
connectStarter((isStored) => (isStored ? $("#starter").scrollIntoView() : complainOfStorage()));

$("#accept").addEventListener("click", () => loadList(guestName(), takeGuest));
$("#adopt").addEventListener("click", () => guest && takeOwn(guest.list));
$("#leave").addEventListener("click", () => go({ u: "", page: "" }));
$("#forget").addEventListener("click", forgetList);
$("#more").addEventListener("click", () =>
  go({ page: Math.ceil($("#picks").children.length / PICKS_AT_A_TIME) + 1 }, { replace: true }),
);
// A guest's list that is still on its way belongs to the address that asked for it.
addEventListener("popstate", stopLoading, { capture: true });
addEventListener("readerlist", () => {
  if (!readerList()) forgetTraces();
  go();
});
