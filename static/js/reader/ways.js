// Whose list For you is about, and the ways to change that. A guest's list is kept only while the page is open.

import { forYouAddress, idsIn, titleCode, userIn } from "../core/addresses.js";
import { load } from "../core/data.js";
import { $, $$, el, field } from "../core/dom.js";
import { _, around, ngettext } from "../core/i18n.js";
import { currentQuery, go } from "../core/query.js";
import { offerImports } from "../importing/forms.js";
import { titlePicker } from "../search/lazy.js";
import { loadTitles } from "../titles/titles.js";
import { importedList, ownMarks, PASTED, readerList } from "./list.js";
import { onFileGiven, onNameGiven } from "./list-forms.js";
import { loadList, stopLoading } from "./loading.js";
import { toggleMark } from "./marking.js";
import { newerMarks, saveMarks } from "./marks-file.js";
import { changeMarks, forgetWithUndo, notify, replaceList } from "./undo.js";
import { forgetUnfinished } from "./vndb-api.js";

/** @import { List } from "./list.js" */
/** @import { Reader } from "./picks-view.js" */

/** @type {{name: string, list: List} | null} */
let guest = null;
let askedGuest = "";

const guestName = () => userIn(currentQuery().get("u")?.trim() ?? "");
export const guestList = () => (guest?.name === guestName() ? guest.list : null);
/** @param {number[]} ids */
export const pick = (ids) => go({ v: [...new Set(ids)].map(titleCode).join(), page: "" });

/** @param {List | null} list @param {number} marked */
function summaryOf(list, marked) {
  const [count, name] = [list?.entries.size ?? 0, list?.source ?? ""];
  const ofList =
    name === PASTED
      ? ngettext("Your pasted list: %(n)s title.", "Your pasted list: %(n)s titles.", count)
      : ngettext("The list of %(name)s: %(n)s title.", "The list of %(name)s: %(n)s titles.", count, { name });
  const texts = [
    count && ofList,
    marked && ngettext("You have marked %(n)s title.", "You have marked %(n)s titles.", marked),
  ];
  return texts.filter(Boolean).join(" ");
}

/** Says whose list the page is about, or offers to load a guest's. @param {Reader} reader */
export function showWhose({ list, isGuest, pickedIds }) {
  const own = readerList();
  $("#offer").hidden = isGuest || !guestName();
  $("#offer span").textContent = _(
    "This link is about the public VNDB list of %(name)s. Your own list stays as it is.",
    { name: guestName() },
  );
  $("#loaded").hidden = !list;
  $("#loaded span").textContent = isGuest ? summaryOf(list, 0) : summaryOf(importedList(), ownMarks().size);
  $("#ways > summary").textContent = own ? _("Load, save or forget a list") : _("Load a list, or pick titles");
  $("#refresh").hidden = isGuest || !list?.account;
  $("#leave").hidden = !isGuest;
  $("#adopt").hidden = !isGuest || Boolean(own?.source);
  $("#forget").hidden = !own;
  $("#save-marks").hidden = !ownMarks().size;
  $("#starter").hidden = Boolean(list?.source) || (pickedIds.length > 0 && !list);
  $("#share").hidden = !own;
  const link =
    own?.user && el("a", { href: forYouAddress(own.user), "data-own-filters": true }, forYouAddress(own.user));
  $("#own-link").replaceChildren(
    ...(link ? around(_("If your list is public, friends can see it at %(link)s"), link) : []),
  );
  if (!list && !pickedIds.length) $("#ways").setAttribute("open", "");
}

/** The forms fold away, which brings the picks to the first screen. */
function fold() {
  const hadFocus = $("#ways").contains(document.activeElement);
  $("#ways").removeAttribute("open");
  if (hadFocus) $("#ways > summary").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {List} list */
async function takeOwn(list) {
  if (!list.source) return takeMarks(list);
  fold();
  replaceList(list);
  await go({ u: "", page: "" });
}

/** @param {List} list */
function takeMarks({ entries }) {
  const newer = newerMarks(entries);
  if (newer.length) changeMarks(newer, ngettext("%(n)s mark was loaded.", "%(n)s marks were loaded.", newer.length));
  else notify(_("Nothing was loaded: this file has no mark that is newer than those here."));
  if (readerList()) fold();
}

/** @param {List} list */
async function takeGuest(list) {
  guest = { name: askedGuest, list };
  fold();
  await go();
}

function loadGuest() {
  askedGuest = guestName();
  loadList(askedGuest, takeGuest);
}

onNameGiven("#user", (name) => {
  // What any list's picks need comes while VNDB answers. A failure is reported when it is needed.
  Promise.allSettled([load("weights", "all"), load("taste"), loadTitles()]);
  loadList(name, takeOwn);
});
onFileGiven((file) => loadList(file, takeOwn));
offerImports($("#more-ways"), (source, rows) => {
  stopLoading();
  return takeOwn({ source, entries: new Map(rows.map(({ id, ...entry }) => [id, entry])) });
});
onNameGiven("#friend", async (name) => {
  const shown = go({ u: name, page: "" });
  loadGuest();
  await shown;
});
titlePicker(field("#favourite"), async (id) => {
  await pick([...idsIn(currentQuery().get("v")), id]);
  // On a phone, the picks would otherwise appear below the screen.
  if ($("#results").getBoundingClientRect().top > innerHeight / 2) $("#picker").scrollIntoView();
});
for (const button of $$("#starter li button")) {
  button.addEventListener("click", async () => {
    const { dataset, textContent } = $("cite", button);
    // These were read at any time, and so belong to no year.
    await toggleMark(Number(dataset.id), textContent, "read", { isUndated: true });
    $("#starter").scrollIntoView();
  });
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  accept: loadGuest,
  adopt: () => guest && takeOwn(guest.list),
  leave: () => go({ u: "", page: "" }),
  refresh: () => loadList(importedList()?.account ?? "", takeOwn),
  forget: forgetWithUndo,
  "save-marks": saveMarks,
  "load-marks": () => $("#file").click(),
};
for (const [id, act] of Object.entries(BUTTONS)) $(`#${id}`).addEventListener("click", act);

// A guest's list that is still on its way belongs to the address that asked for it. A link to an anchor keeps that.
addEventListener("popstate", () => askedGuest !== guestName() && stopLoading(takeGuest), { capture: true });
// The event also comes when nothing has changed, as on a return by the back button.
let hadList = Boolean(readerList());
addEventListener("readerlist", () => {
  const isForgotten = hadList && !readerList();
  hadList = Boolean(readerList());
  if (!isForgotten) return;
  stopLoading();
  forgetUnfinished();
  for (const box of $$("#ways input, #ways textarea, #friend")) /** @type {HTMLInputElement} */ (box).value = "";
});
$("#ways > div").hidden = false;
