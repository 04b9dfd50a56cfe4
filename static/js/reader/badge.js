// The badge beside a title that is on the reader's list.

import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { readerList } from "./list.js";

/** @returns {Record<import("./list.js").Status, string>} */
export const statusNames = () => ({
  read: _("Read"),
  reading: _("Reading"),
  stalled: _("Stalled"),
  dropped: _("Dropped"),
  wishlist: _("Wishlist"),
  blacklist: _("Blacklist"),
  listed: _("On your list"),
});

/** @param {number} id */
export function badgeOf(id) {
  const entry = readerList()?.entries.get(id);
  if (!entry) return null;
  const name = entry.isMark && entry.status === "blacklist" ? _("Not interested") : statusNames()[entry.status];
  const mark = entry.vote ? `${name} · ${entry.vote / 10}` : name;
  // Among a friend's titles, a bare mark would pass for theirs.
  const isGuest = document.querySelector("main.guest");
  return el("span", { class: `mark ${entry.status}` }, isGuest ? _("You: %(mark)s", { mark }) : mark);
}
