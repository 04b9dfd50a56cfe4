// Says what has just been done to the reader's list, with a button that takes it back.

import { $, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { forgetList, importedList, keepList, keepMarks, ownMarks } from "./list.js";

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

export const storageFault = () =>
  _("Your browser could not store this, so it lasts only until you leave the page. What was stored before is kept.");

/** Only this page holds what was forgotten, so that nothing is left once it is closed. */
export function forgetWithUndo() {
  const [list, marks] = [importedList(), ownMarks()];
  forgetList();
  notify(_("Your list and marks are forgotten. You can undo this until you leave the page."), () => {
    // What another tab has stored since then is the newer.
    const stored = [keepMarks(new Map([...marks, ...ownMarks()])), keepList(importedList() ?? list)];
    if (stored.includes(false)) notify(storageFault());
  });
  $("#undo").focus();
}
