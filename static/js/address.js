// A page's state lives in its address, so that it can be shared and the back button works.

import { $, say } from "./dom.js";
import { DataError } from "./data.js";

export const home = $(".brand").href;
/** No key has a use for the value 0, so "free=0" means what a reader would expect. */
export const query = () => new URLSearchParams([...new URLSearchParams(location.search)].filter(([, value]) => value !== "0"));

/** The numbers in a list such as "v17,v2002", each once. */
export function idsIn(text) {
  return [...new Set((text ?? "").match(/\d+/g)?.map(Number))];
}

/** The present query with `changes`; an empty value removes its key. */
export function queryWith(changes) {
  const next = query();
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return next.toString().replaceAll("%2C", ",").replace(/^./, "?$&");
}

/**
 * Runs `show(query, isStale)` now and whenever the address changes. After waiting for data, `show` should stop if
 * `isStale()`. Returns `go(changes, {replace})`, which changes the address and shows it.
 */
export function followAddress(show) {
  let latest = 0;
  async function run() {
    const turn = ++latest;
    try {
      await show(query(), () => turn !== latest);
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      say(error.message, { isError: true });
    }
  }
  addEventListener("popstate", run);
  queueMicrotask(run);
  return (changes = {}, { replace = false } = {}) => {
    const search = queryWith(changes);
    if (search !== location.search) history[replace ? "replaceState" : "pushState"](null, "", search || location.pathname);
    return run();
  };
}
