// The buttons that mark a title, on its page and on a card of For you.

import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { importedList, isMet, readerList } from "./list.js";

/** @typedef {"read" | "wishlist" | "blacklist"} Act The status that it gives. */

/** What the imported list says cannot be unsaid here, so only the buttons that would change something are shown.
 * @param {number} id @param {string} name */
export function actsOn(id, name) {
  const [imported, entry] = [importedList()?.entries.get(id), readerList()?.entries.get(id)];
  const chosen = entry?.isMark && entry.status;
  /** @type {[Act, string, boolean][]} */
  const acts = [
    ["read", imported?.status === "read" ? _("Vote") : _("Read it"), true],
    ["wishlist", _("Want it"), !isMet(imported) && imported?.status !== "wishlist"],
    ["blacklist", _("Not interested"), !isMet(imported)],
  ];
  const buttons = acts.map(([act, label, isOffered]) => {
    const click = () =>
      import("./marking.js").then(({ toggleMark }) => toggleMark(id, name, act, { isChosen: act === chosen }));
    return isOffered && el("button", { type: "button", value: act, "aria-pressed": `${act === chosen}`, click }, label);
  });
  return el("p", { class: "acts", role: "group", "aria-label": name }, buttons);
}

/** Puts `children` in `holder`. One that has not changed stays, and the keyboard keeps its place.
 * @param {HTMLElement} holder @param {Element[]} children */
export function refill(holder, children) {
  const [old, focused] = [[...holder.children], document.activeElement];
  const at = old.findIndex((child) => child.contains(focused));
  for (const [i, child] of children.entries()) {
    if (!old[i]) holder.append(child);
    else if (!old[i].isEqualNode(child)) old[i].replaceWith(child);
  }
  for (const child of old.slice(children.length)) child.remove();
  if (at < 0 || focused?.isConnected) return;
  const buttons = [...((holder.children[at] ?? holder.lastElementChild)?.querySelectorAll("button") ?? [])];
  (buttons.find(({ value }) => value === focused?.getAttribute("value")) ?? buttons[0])?.focus({ preventScroll: true });
}
