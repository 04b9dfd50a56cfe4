// The buttons that mark a title, on its page and on a card of For you.

import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { importedList, isMet, ownMarks, readerList } from "./list.js";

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
    const attributes = { type: "button", value: act, "aria-pressed": `${act === chosen}`, click };
    return (isOffered || act === chosen) && el("button", attributes, label);
  });
  // A mark that the imported list outweighs has no pressed button to take it back.
  const remove = () => import("./marking.js").then(({ removeMark }) => removeMark(id, name));
  if (!chosen && ownMarks().has(id))
    buttons.push(el("button", { type: "button", value: "remove", click: remove }, _("Remove my earlier mark")));
  return el("p", { class: "acts", role: "group", "aria-label": name }, buttons);
}
