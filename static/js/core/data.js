// Loads the files under app/, each once. generator/vnrank/site/data/pack.py describes their format.

import { dataAddress } from "./addresses.js";
import { SHARDS } from "./contract.js";
import { _ } from "./i18n.js";
import { recall } from "./storage.js";

/** @import { DataFiles } from "./contract.js" */

const LINE_FEED = 10;

export class DataError extends Error {
  /** @param {unknown} [cause] */
  constructor(cause) {
    super(_("The site's data could not be loaded. Check your connection and try again."), { cause });
  }

  /** What "Try again" should do. @param {() => void} askAgain */
  remedy = (askAgain) => askAgain;
}

/** A browser remembers that an import failed, and after a deploy the script is gone, so only a reload helps. */
class ScriptError extends DataError {
  message = _("A part of this page could not be loaded. Check your connection and reload the page.");
  remedy = () => () => location.reload();
}

/** @template Module @param {Promise<Module>} imported */
export const script = (imported) => imported.catch((cause) => Promise.reject(new ScriptError(cause)));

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

const loadFile = once(async (name) => {
  try {
    const reply = await fetch(dataAddress(name));
    if (reply.status === 404) await reloadIfOutdated();
    const stream = reply.body?.pipeThrough(new DecompressionStream("deflate"));
    return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
  } catch (cause) {
    throw new DataError(cause);
  }
});

/** @template {keyof DataFiles} Name @param {Name} name @param {(string | number)[]} keys */
export const load = (name, ...keys) => /** @type {Promise<DataFiles[Name]>} */ (loadFile([name, ...keys].join("/")));

/** Of several files, that which holds `number`.
 * @template {keyof typeof SHARDS} Name @param {Name} name @param {number} number @param {string[]} keys */
export const loadShard = (name, number, ...keys) => load(name, ...keys, number % SHARDS[name]);

/** Each build has its own data, so a page that a cache kept from before a deploy finds none. It then fetches itself anew. */
async function reloadIfOutdated() {
  const fresh = await (await fetch(location.href, { cache: "reload" })).text();
  const { build } = new DOMParser().parseFromString(fresh, "text/html").documentElement.dataset;
  if (build && build !== document.documentElement.dataset.build) location.reload();
}

/** @param {Uint8Array} bytes @returns {unknown} */
function unpack(bytes) {
  let at = bytes.indexOf(LINE_FEED) + 1;
  /** @param {unknown[]} field */
  const decoded = ([kind, ...details]) => DECODERS[String(kind)](...details);
  /** @param {Record<string, unknown[]>} fields */
  const allDecoded = (fields) => Object.entries(fields).map(([name, field]) => [name, decoded(field)]);
  /** @type {Record<string, (...details: any[]) => any>} */
  const DECODERS = {
    json: (value) => value,
    choices: (choices, picks) => Array.from(decoded(picks), (pick) => choices[pick]),
    numbers(length, width, isStepped) {
      const numbers = new Int32Array(length);
      for (let shift = 0; shift < 8 * width; shift += 8) {
        for (let i = 0; i < length; i++) numbers[i] |= bytes[at++] << shift;
      }
      for (let i = 0; i < length; i++)
        numbers[i] = ((numbers[i] >>> 1) ^ -(numbers[i] & 1)) + (isStepped && i ? numbers[i - 1] : 0);
      return numbers;
    },
    lists(...fields) {
      const [counts, values] = fields.map(decoded);
      let end = 0;
      return Array.from(counts, (count) => {
        end += count;
        return values.subarray(end - count, end);
      });
    },
    rows(fields) {
      const columns = allDecoded(fields);
      const blank = Object.fromEntries(columns.map(([name, values]) => [name, values[0]]));
      const rows = Array.from(columns[0][1], () => ({ ...blank }));
      for (const [name, values] of columns) for (let i = 0; i < rows.length; i++) rows[i][name] = values[i];
      return rows;
    },
  };
  return Object.fromEntries(allDecoded(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))));
}

export const language = document.documentElement.dataset.code ?? "";

/** The reader's choice of "romanised" or "original" names, or else the page's language. @returns {string} */
export const naming = () => recall("naming") || language;
