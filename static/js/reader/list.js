// The reader's own list, kept in their browser. The page gets the event "readerlist" whenever it changes.

import { onChangeElsewhere, recall, remember } from "../core/storage.js";

/** @typedef {"read" | "reading" | "stalled" | "dropped" | "wishlist" | "blacklist" | "listed"} Status */
/** @typedef {{vote: number | null, status: Status}} Entry A vote is from 10 to 100, as on VNDB. */
/** @typedef {{source: string, user?: string, entries: Map<number, Entry>}} List `user` is set if it is a public one. */
/** @typedef {{id: number, vote: number | null, labels: number[]}} VndbEntry */

// Stored as {source, user, entries: [[id, vote, status]]}; and the votes given on this site as {id: vote}.
const [LIST, RATED] = ["list", "rated"];
/** VNDB's built-in labels. Where an entry has several, the first here decides. @type {[number, Status][]} */
const STATUSES = [
  [6, "blacklist"],
  [4, "dropped"],
  [2, "read"],
  [1, "reading"],
  [3, "stalled"],
  [7, "read"],
];
const WISHLIST = 5;

/** Undefined until it has been read from storage. @type {List | null | undefined} */
let list;

/** A loaded list, or else the covers that were rated on this site, which have no source. */
export function readerList() {
  if (list === undefined) {
    const stored = recall(LIST);
    /** @type {Map<number, Entry>} */
    const entries = new Map();
    for (const [id, vote, status] of stored?.entries ?? []) entries.set(id, { vote, status });
    const rated = stored ? {} : (recall(RATED) ?? {});
    for (const [id, vote] of Object.entries(rated)) entries.set(Number(id), { vote, status: "read" });
    list = entries.size ? { source: stored?.source ?? "", user: stored?.user, entries } : null;
  }
  return list;
}

/** @param {string} source @param {VndbEntry[]} entries @param {string} [user] @returns {List} */
export function listOf(source, entries, user) {
  /** @param {VndbEntry} entry @returns {Status} */
  function statusFrom({ vote, labels }) {
    const labelled = STATUSES.find(([label]) => labels.includes(label))?.[1];
    if (labelled || vote) return labelled ?? "read";
    return labels.includes(WISHLIST) ? "wishlist" : "listed";
  }
  return {
    source,
    user,
    entries: new Map(entries.map((entry) => [entry.id, { vote: entry.vote, status: statusFrom(entry) }])),
  };
}

/** Returns false if the browser could not store it. @param {List} kept */
export function keepList({ source, user, entries }) {
  const rows = [...entries].map(([id, { vote, status }]) => [id, vote, status]);
  const isStored = remember(LIST, { source, user, entries: rows });
  announce();
  return isStored;
}

/** Returns false if the browser could not store it. @param {number} id @param {number} vote 0 takes the vote back. */
export function rate(id, vote) {
  const rated = Object.entries({ ...recall(RATED), [id]: vote }).filter(([, own]) => own);
  const isStored = remember(RATED, rated.length && Object.fromEntries(rated));
  announce();
  return isStored;
}

export function forgetList() {
  for (const name of [LIST, RATED]) remember(name, null);
  announce();
}

function announce() {
  list = undefined;
  dispatchEvent(new Event("readerlist"));
}

// The list may have changed in another tab, or while this page waited behind the back button.
onChangeElsewhere([LIST, RATED], announce);
addEventListener("pageshow", ({ persisted }) => persisted && announce());

/** Read, begun, dropped or blacklisted: not to be offered. @param {Entry | undefined} entry */
export const isMet = (entry) => entry !== undefined && !["wishlist", "listed"].includes(entry.status);
/** @param {number} id */
export const statusOf = (id) => readerList()?.entries.get(id)?.status;
/** @param {number} id */
export const isKnown = (id) => isMet(readerList()?.entries.get(id));
