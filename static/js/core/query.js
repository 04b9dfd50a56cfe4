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

const PATIENCE_MS = 200;

/** No key has a use for the value 0, so "free=0" means what a reader would expect. */
export function currentQuery() {
  const pairs = [...new URLSearchParams(location.search)];
  return new URLSearchParams(pairs.filter(([, value]) => value && value !== "0"));
}

/** The present query with `changes`, starting with "?" unless it is empty. @param {Changes} changes */
export function queryWith(changes) {
  const next = currentQuery();
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, String(value));
    else next.delete(name);
  }
  const text = next.toString().replaceAll("%2C", ",");
  return text && `?${text}`;
}

/**
 * Runs `show` now and whenever the address changes. If its data cannot be loaded, `clear` removes what the page
 * showed for another address. Returns the function that changes the address.
 * @param {(turn: Turn) => Promise<void>} show @param {() => void} [clear] @returns {Go}
 */
export function followQuery(show, clear) {
  let latest = 0;

  async function run({ scrollY = 0 } = {}, isArrival = false) {
    const turn = ++latest;
    const isStale = () => turn !== latest;
    const waiting = setTimeout(() => isStale() || announceWait(true), PATIENCE_MS);
    try {
      await show({ query: currentQuery(), isStale, isArrival, isReturn: scrollY > 0 });
      // The browser restores the position before a list that scripts make is there.
      if (scrollY && !isStale()) scrollTo(0, scrollY);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      if (isStale()) return;
      clear?.();
      complain(error.message, () => run());
    } finally {
      clearTimeout(waiting);
      if (!isStale()) announceWait(false);
    }
  }

  const keepPosition = () => history.replaceState({ scrollY }, "");
  for (const type of ["click", "scrollend"]) addEventListener(type, keepPosition, { capture: true });
  addEventListener("popstate", () => run(history.state ?? {}));
  queueMicrotask(() => run(history.state ?? {}, true));

  return (changes = {}, { replace = false } = {}) => {
    const search = queryWith(changes);
    if (search !== location.search) {
      keepPosition();
      history[replace ? "replaceState" : "pushState"](null, "", search || location.pathname);
    }
    return run();
  };
}

/** @param {boolean} isWaiting */
function announceWait(isWaiting) {
  document.querySelector("main")?.classList.toggle("waiting", isWaiting);
  if (isWaiting) say(_("Loading…"));
  else if (document.querySelector("#status")?.textContent === _("Loading…")) say("");
}
