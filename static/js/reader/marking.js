// Makes and takes back the reader's own marks.

import { titleOnVndb } from "../core/addresses.js";
import { $, el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { importedList, isMet, ownMarks } from "./list.js";
import { changeMarks } from "./undo.js";

/** @import { Act } from "./acts.js" */
/** @import { Entry } from "./list.js" */

const NOTICE_MS = 10_000;
const VOTES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** By the reader's own clock, as YYYY-MM-DD. */
const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/** A changed vote keeps its day. A mark is never older than the imported entry, or it would have no effect.
 * @param {number} id @param {Act} act @param {boolean} [isUndated] A new mark gets no day. */
function dateOf(id, act, isUndated) {
  const [before, imported] = [ownMarks().get(id), importedList()?.entries.get(id)];
  if (before?.status === act && !isMet(imported)) return before.date;
  return isUndated ? undefined : [today(), imported?.date ?? ""].sort().at(-1);
}

/** Returns the notice. @param {number} id @param {Entry | undefined} mark @param {string} message */
function setMark(id, mark, message) {
  const notice = changeMarks([[id, mark]], message);
  if (notice) setTimeout(() => notice.matches(":hover, :focus-within") || notice.remove(), NOTICE_MS);
  return notice;
}

/** @param {number} id @param {string} name */
export function removeMark(id, name) {
  setMark(id, undefined, _("Your mark on %(name)s is removed.", { name }));
}

/** Gives a vote from 1 to 10, "unvoted", "unread", or nothing if it is closed. @param {string} name @returns {Promise<string>} */
function askVote(name) {
  const [unvoted, unread] = [_("Read, without a vote"), _("I have not read it")];
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", { id: "vote-on" }, name),
    el("p", { class: "votes" }, ...VOTES.map((vote) => el("button", { value: vote }, vote))),
    el(
      "p",
      { class: "actions" },
      el("button", { value: "unvoted" }, unvoted),
      el("button", { value: "unread" }, unread),
    ),
  );
  const dialog = /** @type {HTMLDialogElement} */ (el("dialog", { class: "vote", "aria-labelledby": "vote-on" }, form));
  $("main").append(dialog);
  dialog.showModal();
  // A tap beside the dialog lands on the dialog itself.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {number} id @param {string} name @param {Act} act
 * @param {{isChosen?: boolean, isUndated?: boolean}} how `isChosen` if it is marked so now. */
export async function toggleMark(id, name, act, { isChosen, isUndated }) {
  const answer = act === "read" ? await askVote(name) : "unvoted";
  const before = ownMarks().get(id);
  if (!answer || (answer === "unread" && before?.status !== "read")) return;
  if (act === "read" ? answer === "unread" : isChosen) return removeMark(id, name);

  const mark = { status: act, vote: 10 * Number(answer) || null, date: dateOf(id, act, isUndated) };
  const message = {
    read: _("%(name)s is marked as read.", { name }),
    wishlist: _("%(name)s is on your wishlist.", { name }),
    blacklist: _("%(name)s will not be offered again.", { name }),
  }[act];
  const notice = setMark(id, mark, message);
  // VNDB lets no other site write to a list.
  if (notice) $("span", notice).after(el("a", { href: titleOnVndb(id) }, _("Mark it on VNDB too")));
}
