// Loads the files under app/, each once. generator/vnrank/site/files/pack.py describes their format.

import { dataAddress } from "./addresses.js";
import { _ } from "./i18n.js";
import { recall } from "./storage.js";

/** @typedef {Record<string, any>} Fields */

const LINE_FEED = 10;

export class DataError extends Error {
  /** @param {unknown} [cause] */
  constructor(cause) {
    super(_("The site's data could not be loaded. Check your connection and try again."), { cause });
  }
}

/** Remembers an async function's result for each argument. A failure is forgotten, so that it can be tried again.
 * @template Result @param {(key: string) => Promise<Result>} compute @returns {(key?: string) => Promise<Result>} */
export function once(compute) {
  /** @type {Map<string, Promise<Result>>} */
  const results = new Map();
  return (key = "") => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    result.catch(() => results.delete(key));
    return result;
  };
}

export const load = once(async (name) => {
  try {
    const reply = await fetch(dataAddress(name));
    if (reply.status === 404) await reloadIfOutdated();
    const stream = reply.body?.pipeThrough(new DecompressionStream("deflate"));
    return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
  } catch (cause) {
    throw new DataError(cause);
  }
});

/** Each build has its own data, so a page that a cache kept from before a deploy finds none. It then fetches itself anew. */
async function reloadIfOutdated() {
  const fresh = await (await fetch(location.href, { cache: "reload" })).text();
  const { build } = new DOMParser().parseFromString(fresh, "text/html").documentElement.dataset;
  if (build && build !== document.documentElement.dataset.build) location.reload();
}

/** @param {Uint8Array} bytes @returns {Fields} */
function unpack(bytes) {
  let at = bytes.indexOf(LINE_FEED) + 1;
  const [fields, layout] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, length, lowest, width] of layout) {
    const numbers = new Int32Array(length).fill(lowest);
    for (let shift = 0; shift < 8 * width; shift += 8) {
      for (let i = 0; i < length; i++) numbers[i] += bytes[at++] << shift;
    }
    fields[name] = numbers;
  }
  return fields;
}

/** The lists that `ragged` in pack.py sent under `name`. @param {Fields} fields @param {string} name */
export function listsIn(fields, name) {
  /** @type {[Int32Array, Int32Array]} */
  const [counts, steps] = [fields[`${name}Counts`], fields[`${name}Steps`]];
  let end = 0;
  return Array.from(counts, (count) => {
    const values = steps.slice(end, end + count);
    for (let i = 1; i < count; i++) values[i] += values[i - 1];
    end += count;
    return values;
  });
}

/** The reader's choice of "romanised" or "original" names, or else the page's language. @returns {string} */
export const naming = () => recall("naming") || document.documentElement.dataset.code;
