// A page's state lives in its address, so that it can be shared and the back button works.

import { DataError } from "./data.js";
import { _ } from "./i18n.js";
import { complain, say } from "./status.js";

/** @typedef {Record<string, string | number | null | undefined>} Changes An empty value removes its key. */
/** @typedef {(changes?: Changes, options?: {replace?: boolean}) => Promise<void>} Go */
/**
 * @typedef {object} Turn
 * @property {URLSearchParams} query
 * @property {() => boolean} isStale After waiting for data, stop if a later turn has begun.
 * @property {boolean} isArrival The page has just been opened.
 * @property {boolean} isReturn The reader came back, and must find the page as long as they left it.
 */

/**
 * @typedef {object} Entry What the browser's history keeps beside an address.
 * @property {number} [scrollY]
 * @property {boolean} [areFiltersOpen]
 * @property {boolean} [isLifted] The reader asked to see what their preferences hide.
 * @property {{asked: string, shown: string}} [search] The page's own query, and what the address shows in its place.
 */

const PATIENCE_MS = 200;
const arrival = { ...history.state };
/** @type {(() => Promise<void>)[]} */
const followers = [];

/** @type {Entry} */
let kept = {};

/** A jump to an anchor makes an empty entry, which takes over from the one before. */
export function entry() {
  kept = history.state ?? kept;
  return kept;
}

/** @param {Entry} changes @param {URL} [url] */
export function keepInEntry(changes, url) {
  kept = { ...entry(), ...changes };
  history.replaceState(kept, "", url);
}

addEventListener("popstate", ({ state }) => state || keepInEntry({ scrollY: 0, areFiltersOpen: undefined }));

/** @param {URLSearchParams} query */
export const searchOf = (query) => `?${query}`.replaceAll("%2C", ",").replace(/^\?$/, "");

function askedSearch() {
  const { search } = entry();
  return search?.shown === location.search ? search.asked : location.search;
}

/** Shows `query` in the address, for whoever copies it. The page's own query stays. @param {URLSearchParams} query */
export function showInAddress(query) {
  const url = Object.assign(new URL(location.href), { search: searchOf(query) });
  if (url.search === location.search) return;
  keepInEntry({ search: { asked: askedSearch(), shown: url.search } }, url);
}

/** No key has a use for the value 0, so "free=0" means what a reader would expect. */
export function currentQuery() {
  const pairs = [...new URLSearchParams(askedSearch())];
  return new URLSearchParams(pairs.filter(([, value]) => value && value !== "0"));
}

/** The present query with `changes`, starting with "?" unless it is empty. @param {Changes} changes */
export function queryWith(changes) {
  const next = currentQuery();
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, String(value));
    else next.delete(name);
  }
  return searchOf(next);
}

/** @returns {HTMLDetailsElement | null} */
const filters = () => document.querySelector("#filters");
const keepPosition = () => keepInEntry({ scrollY, areFiltersOpen: filters()?.open });

// A position means the same only if the filters are as open as they were.
function restoreFilters() {
  const isOpen = entry().areFiltersOpen ?? (location.hash === "#filters" || filters()?.open);
  filters()?.toggleAttribute("open", isOpen);
}

/** A script that comes late must not take a reader back to where they arrived. */
let hasActed = false;
for (const type of ["pointerdown", "keydown", "wheel"]) {
  const note = () => {
    hasActed = true;
  };
  addEventListener(type, note, { once: true, passive: true });
}

/** Changes the address, and has the page follow. @type {Go} */
export async function go(changes = {}, { replace = false } = {}) {
  const search = queryWith(changes);
  if (search !== askedSearch()) {
    keepPosition();
    const { areFiltersOpen, isLifted } = entry();
    history[replace ? "replaceState" : "pushState"]({ areFiltersOpen, isLifted }, "", search || location.pathname);
  }
  await Promise.all(followers.map((run) => run()));
}

/**
 * Runs `show` now and whenever the address, a preference or the reader's list changes. If its data cannot be loaded,
 * `clear` removes what the page showed for another address. Returns the function that changes the address. A page's own
 * `show` has the status line; any other is quiet.
 * @param {(turn: Turn) => Promise<void>} show @param {() => void} [clear] @returns {Go}
 */
export function followQuery(show, clear, { isQuiet = false } = {}) {
  let latest = 0;
  // Until then, static/js/early.js keeps the page's own lists out of sight.
  const reveal = () => clear && document.documentElement.classList.add("refilled");

  async function run({ scrollY = 0 } = {}, isArrival = false) {
    const turn = ++latest;
    const isStale = () => turn !== latest;
    const waiting = setTimeout(() => isStale() || isQuiet || announceWait(true), PATIENCE_MS);
    try {
      await show({ query: currentQuery(), isStale, isArrival, isReturn: scrollY > 0 });
      if (isStale()) return;
      reveal();
      // The browser restores the position before a list that scripts make is there.
      const isTooLate = (isArrival && hasActed) || (isQuiet && followers.length > 1);
      if (scrollY && !isTooLate) scrollTo(0, scrollY);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      if (isStale()) return;
      clear?.();
      reveal();
      complain(error.message, error.remedy(runAgain));
    } finally {
      clearTimeout(waiting);
      if (!isStale() && !isQuiet) announceWait(false);
    }
  }

  if (!followers.length) {
    if (!filters()?.open) restoreFilters();
    addEventListener("popstate", restoreFilters);
    filters()?.addEventListener("toggle", keepPosition);
    for (const type of ["click", "scrollend"]) addEventListener(type, keepPosition, { capture: true });
  }
  addEventListener("popstate", () => run(entry()));
  for (const type of ["preferences", "readerlist"]) addEventListener(type, () => run());
  queueMicrotask(() => run(arrival, true));
  followers.push(run);
  return go;
}

function runAgain() {
  say("");
  go();
}

/** @param {boolean} isWaiting */
function announceWait(isWaiting) {
  document.querySelector("main")?.classList.toggle("waiting", isWaiting);
  if (isWaiting) say(_("Loading…"));
  else if (document.querySelector("#status")?.textContent === _("Loading…")) say("");
}
