// The reader's own list, kept in their browser: what they imported, with the marks that they made here laid over it.
// The page gets the event "readerlist" whenever it changes.

import { onChangeElsewhere, recall, remember } from "../core/storage.js";

/** @typedef {"read" | "reading" | "stalled" | "dropped" | "wishlist" | "blacklist" | "listed"} Status */
/**
 * @typedef {object} Entry
 * @property {number | null} vote From 10 to 100, as on VNDB.
 * @property {Status} status
 * @property {string} [date] When it was finished, voted on or marked, as YYYY-MM-DD.
 * @property {boolean} [isMark] In the whole list: it was made on this site.
 */
/** @typedef {Map<number, Entry>} Entries By id. */
/**
 * @typedef {object} List
 * @property {string} source Whose it is, or where it came from. Empty if it holds only marks.
 * @property {string} [user] Its owner's name on VNDB.
 * @property {string} [account] Their id, if it was fetched from VNDB and so can be fetched again.
 * @property {Entries} entries
 */
/** @typedef {[id: number, mark: Entry | undefined][]} MarkChanges */
/** @typedef {[id: number, vote: number | null, status: Status, date?: string]} Row */

// Stored as {source, user, account, entries: Row[]} and as Row[]. Version 0.2 kept its ratings apart, as {id: vote}.
const [LIST, MARKS, RATED] = ["list", "marks", "rated"];
/** What For you keeps about the list, and so is forgotten with it: the news of two visits, and the first picks. */
export const [VISITS, PICKS] = ["visits", "picks"];
/** The source of a list that has no name. */
export const PASTED = "(pasted)";

/** @param {Row[]} rows @returns {Entries} */
const entriesIn = (rows) => new Map(rows.map(([id, vote, status, date]) => [id, { vote, status, date }]));
/** @param {Entries} entries @returns {Row[]} */
export const rowsOf = (entries) =>
  [...entries].map(([id, { vote, status, date }]) => (date ? [id, vote, status, date] : [id, vote, status]));

/** Read, begun, dropped or blacklisted: not to be offered. @param {Entry | undefined} entry @returns {boolean} */
export const isMet = (entry) => entry !== undefined && entry.status !== "wishlist" && entry.status !== "listed";

/** 0 if there are none. @param {number[]} values */
export const average = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** @param {Entries | undefined} entries From 10 to 100; 0 without a vote. */
export const meanVote = (entries) => average([...(entries?.values() ?? [])].flatMap(({ vote }) => vote ?? []));

/** @param {Entry | undefined} a @param {Entry | undefined} b */
export const areAlike = (a, b) => a?.status === b?.status && a?.vote === b?.vote && a?.date === b?.date;

/** An imported title that the reader has met gives way only to a mark "read" that is not the older of the two.
 * @param {Entry} mark @param {Entry | undefined} imported */
function outweighs({ status, date }, imported) {
  return !isMet(imported) || (status === "read" && date !== undefined && date >= (imported?.date ?? ""));
}

function read() {
  const stored = recall(LIST);
  /** @type {List | null} */
  const imported = stored?.entries?.length ? { ...stored, entries: entriesIn(stored.entries) } : null;
  const rated = Object.entries(recall(RATED) ?? {}).map(([id, vote]) => [Number(id), vote, "read"]);
  const marks = entriesIn([...rated, ...(recall(MARKS) ?? [])]);
  const entries = new Map(imported?.entries);
  for (const [id, mark] of marks) {
    const under = entries.get(id);
    // A new vote on what was read long ago does not move it to another year.
    const date = under?.status === "read" ? under.date : mark.date;
    if (outweighs(mark, under))
      entries.set(id, { ...mark, vote: mark.vote ?? under?.vote ?? null, date, isMark: true });
  }
  /** @type {List | null} */
  const whole = entries.size ? { source: "", ...imported, entries } : null;
  return { imported, marks, whole };
}

/** @type {ReturnType<typeof read> | null} */
let known = null;

function state() {
  known ??= read();
  return known;
}

export const readerList = () => state().whole;
export const importedList = () => state().imported;
export const ownMarks = () => state().marks;
/** @param {number} id */
export const statusOf = (id) => readerList()?.entries.get(id)?.status;
/** @param {number} id */
export const isKnown = (id) => isMet(readerList()?.entries.get(id));

/** Takes the place of the imported list. Returns false if the browser could not store it. @param {List | null} list */
export function keepList(list) {
  remember(PICKS, null);
  const isStored = remember(LIST, list && { ...list, entries: rowsOf(list.entries) });
  announce();
  return isStored;
}

/** Sets or removes some marks, and leaves the others. Returns false if the browser could not store them.
 * @param {MarkChanges} changes */
export function keepMarks(changes) {
  const marks = new Map(ownMarks());
  for (const [id, mark] of changes) {
    if (mark) marks.set(id, mark);
    else marks.delete(id);
  }
  const isStored = remember(MARKS, marks.size && rowsOf(marks));
  if (isStored) remember(RATED, null);
  announce();
  return isStored;
}

export function forgetList() {
  for (const name of [LIST, MARKS, RATED, VISITS, PICKS]) remember(name, null);
  announce();
}

function announce() {
  known = null;
  dispatchEvent(new Event("readerlist"));
}

// The list may have changed in another tab, or while this page waited behind the back button.
onChangeElsewhere([LIST, MARKS, RATED], announce);
addEventListener("pageshow", ({ persisted }) => persisted && announce());
