// The reader's own list, kept in their browser, and its marks on every page.

import { el } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./storage.js";

// VNDB's built-in labels. Where an entry has several, the first here decides.
const STATUSES = [[6, "blacklist"], [4, "dropped"], [2, "read"], [1, "reading"], [3, "stalled"], [7, "read"]];
const WISHLIST = 5;

let list;

/** `{source, entries}`, the entries being a Map from id to `{vote, status}`; or null. */
export function readerList() {
  if (list === undefined) {
    const stored = recall("list");
    list = stored && { source: stored.source, entries: new Map(stored.entries.map(([id, vote, status]) => [id, { vote, status }])) };
  }
  return list;
}

/** Takes entries `{id, vote, labels}` as VNDB gives them. Returns false, and keeps the old list, if none says anything. */
export function keepList(source, entries) {
  const statusOf = ({ vote, labels }) =>
    STATUSES.find(([label]) => labels.includes(label))?.[1] ?? (vote ? "read" : labels.includes(WISHLIST) ? "wishlist" : null);
  const rows = entries.map((entry) => [entry.id, entry.vote, statusOf(entry)]).filter((row) => row[2]);
  if (rows.length) store({ source, entries: rows });
  return rows.length > 0;
}

export const forgetList = () => store(null);

function store(value) {
  remember("list", value);
  announce();
}

function announce() {
  list = undefined;
  dispatchEvent(new Event("readerlist"));
}

// The list may have changed in another tab, or while this page waited behind the back button.
addEventListener("storage", ({ key }) => (key ?? "vnrank-list") === "vnrank-list" && announce());
addEventListener("pageshow", ({ persisted }) => persisted && announce());

export const statusOf = (id) => readerList()?.entries.get(id)?.status;

/** Read, begun, dropped or blacklisted: not to be offered. */
export const isKnown = (id) => (statusOf(id) ?? "wishlist") !== "wishlist";

export function markOf(id) {
  const entry = readerList()?.entries.get(id);
  if (!entry) return null;
  const name = {
    read: _("Read"),
    reading: _("Reading"),
    stalled: _("Stalled"),
    dropped: _("Dropped"),
    wishlist: _("Wishlist"),
    blacklist: _("Blacklist"),
  }[entry.status];
  return el("span", { class: `mark ${entry.status}` }, entry.vote ? `${name} · ${entry.vote / 10}` : name);
}
