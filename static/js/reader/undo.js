// Says what has just been done to the reader's list, with a button that takes it back.

import { $, $$, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { recall, remember } from "../core/storage.js";
import { areAlike, forgetList, importedList, keepList, keepMarks, ownMarks, PASTED, VISITS } from "./list.js";

/** @import { List, MarkChanges } from "./list.js" */

/** A notice on any page. It takes the place of the one before. @param {string} message @param {() => void} [undo] */
export function notify(message, undo) {
  document.querySelector("#notice")?.remove();
  function close() {
    if (notice.contains(document.activeElement) && before instanceof HTMLElement) before.focus({ preventScroll: true });
    notice.remove();
  }
  function takeBack() {
    close();
    undo?.();
  }
  const before = document.activeElement;
  const notice = el(
    "p",
    { id: "notice", class: "toast" },
    el("span", { role: "alert" }, message),
    undo && el("button", { id: "undo", type: "button", click: takeBack }, _("Undo")),
    el("button", { type: "button", "aria-label": _("Close"), click: close }, "×"),
  );
  $("main").append(notice);
  return notice;
}

const storageFault = () =>
  _("Your browser could not store this, so it lasts only until you leave the page. What was stored before is kept.");

/** Undoing leaves any mark that was made since, here or in another tab. @param {MarkChanges} changes @param {string} message
 * @returns The notice, unless the browser could not store them. */
export function changeMarks(changes, message) {
  const before = ownMarks();
  function undo() {
    const standing = changes.filter(([id, mark]) => areAlike(mark, ownMarks().get(id)));
    if (!keepMarks(standing.map(([id]) => [id, before.get(id)]))) notify(storageFault());
  }
  return keepMarks(changes) ? notify(message, undo) : void notify(storageFault());
}

/** A notice soon gives way to the next, so For you also keeps a button beside "Forget my list" until it is left.
 * @param {string} message @param {string} label @param {() => void} undo */
function offerWayBack(message, label, undo) {
  function takeBack() {
    if (button === document.activeElement) $("#ways > summary").focus();
    button.remove();
    notice.remove();
    undo();
  }
  const button = el("button", { class: "way-back", type: "button", click: takeBack }, label);
  const notice = notify(message, takeBack);
  $("#forget").after(button);
}

/** @param {List} list */
const isLoadedAlready = ({ account }) => Boolean(account) && account === importedList()?.account;

/** A list that gives way to another can be brought back. @param {List} list */
export function replaceList(list) {
  const [before, isRefresh] = [importedList(), isLoadedAlready(list)];
  if (!keepList(list)) notify(storageFault());
  else if (isRefresh) notify(_("Your list is up to date."));
  else if (before) {
    const name = before.source;
    const [message, label] =
      name === PASTED
        ? [_("This takes the place of your pasted list."), _("Bring back your pasted list")]
        : [
            _("This takes the place of the list of %(name)s.", { name }),
            _("Bring back the list of %(name)s", { name }),
          ];
    offerWayBack(message, label, () => replaceList(before));
  }
}

/** Only this page holds what was forgotten, so that nothing is left once it is closed. */
export function forgetWithUndo() {
  const [list, marks, visits, earlierWays] = [importedList(), ownMarks(), recall(VISITS), $$(".way-back")];
  // They name lists, and so go until this is undone.
  for (const button of earlierWays) button.remove();
  forgetList();
  const message = _("Your list and marks are forgotten. You can undo this until you leave the page.");
  offerWayBack(message, _("Bring back what was forgotten"), () => {
    $("#forget").after(...earlierWays);
    // A mark made since then is the newer, and so is the same list fetched again.
    const isStored = keepMarks([...marks].filter(([id]) => !ownMarks().has(id)));
    if (list && !isLoadedAlready(list)) replaceList(list);
    // Last, so that it cannot take the room of the list.
    if (visits) remember(VISITS, visits);
    if (!isStored) notify(storageFault());
  });
  $("#undo").focus();
}
