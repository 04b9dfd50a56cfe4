// Loads the files under app/, each once. generator/vnrank/site/files/pack.py describes their format.

import { _ } from "./i18n.js";
import { recall } from "./storage.js";

const FOLDER = new URL("../../../app/", import.meta.url);

export class DataError extends Error {}

/** Remembers an async function's result for each argument. A failure is forgotten, so that it can be tried again. */
export function once(compute) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) {
      results.set(key, compute(key));
      results.get(key).catch(() => results.delete(key));
    }
    return results.get(key);
  };
}

export const load = once(async (name) => {
  try {
    const reply = await fetch(new URL(`${name}.bin`, FOLDER));
    const stream = reply.body.pipeThrough(new DecompressionStream("deflate"));
    return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
  } catch (cause) {
    throw new DataError(_("The site's data could not be loaded. Check your connection and try again."), { cause });
  }
});

function unpack(bytes) {
  let at = bytes.indexOf(10) + 1;
  const [fields, layout] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, length, lowest, width] of layout) {
    const numbers = (fields[name] = new Int32Array(length).fill(lowest));
    for (let shift = 0; shift < 8 * width; shift += 8) {
      for (let i = 0; i < length; i++) numbers[i] += bytes[at++] << shift;
    }
  }
  return fields;
}

export const positions = (ids) => new Map(Array.from(ids, (id, position) => [id, position]));

/** The reader's choice of "romanised" or "original" titles, or else the page's language. */
export const naming = () => recall("naming") || document.documentElement.dataset.code;

export const loadNames = once(async () => {
  const { id, text, lang, developers } = await load(`names/${naming()}`);
  return { titles: new Map(Array.from(id, (one, i) => [one, { name: text[i], lang: lang[i] }])), developers };
});

/** The ranked titles by id. Each has the fields of `_titles` in generator/vnrank/site/files/app_data.py, and its name. */
export const loadTitles = once(async () => {
  const [columns, names] = await Promise.all([load("titles"), loadNames()]);
  const fields = Object.keys(columns);
  const titles = new Map();
  columns.id.forEach((id, i) => {
    const title = { name: `v${id}`, lang: "", ...names.titles.get(id) };
    for (const field of fields) title[field] = columns[field][i];
    title.developer = names.developers[title.developers[0]];
    titles.set(id, title);
  });
  return titles;
});
