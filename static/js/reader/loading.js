// Loads one list at a time. A new load ends the one before, which then has nothing more to say.

import { DataError } from "../core/data.js";
import { _, ngettext } from "../core/i18n.js";
import { complain, say } from "../core/status.js";
import { ListError } from "./list-error.js";
import { marksIn } from "./marks-file.js";
import { listOfUser } from "./vndb-api.js";
import { listInExport } from "./vndb-export.js";

/** @import { List } from "./list.js" */
/** @typedef {(count: number) => void} OnProgress */

const MAX_FILE_MB = 20;

/** @type {{source: string | File, take: unknown, controller: AbortController} | null} */
let running = null;

/** @param {unknown} [take] Ends only a load that was meant for this. */
export function stopLoading(take) {
  if (!running || (take && running.take !== take)) return;
  running.controller.abort();
  running = null;
  say("");
}

/** Marks come as a list without a source. @param {File} file @returns {Promise<List>} */
async function listInFile(file) {
  if (file.size > MAX_FILE_MB * 1e6) {
    throw new ListError(_("This file is larger than the limit of %(limit)s MB.", { limit: MAX_FILE_MB }));
  }
  const text = (await file.text().catch(() => "")).trimStart();
  return text.startsWith("{") ? { source: "", entries: marksIn(text) } : listInExport(text, file.name);
}

/** @param {string | File} source A user's name, an export or a file of marks. @param {(list: List) => unknown} take */
export const loadList = (source, take) =>
  loadWith(source, take, (signal, onProgress) =>
    source instanceof File ? listInFile(source) : listOfUser(source, signal, onProgress),
  );

/** Gives `take` what `read` makes of `source`, unless the load is ended first.
 * @template Found @param {string | File} source @param {(found: Found) => unknown} take
 * @param {(signal: AbortSignal, onProgress: OnProgress) => Promise<Found>} read */
export async function loadWith(source, take, read) {
  if (running?.source === source && running.take === take) return;
  stopLoading();
  const controller = new AbortController();
  const { signal } = controller;
  running = { source, take, controller };
  /** @param {number} count */
  const onProgress = (count) => signal.aborted || say(ngettext("%(n)s title so far…", "%(n)s titles so far…", count));
  say(_("Reading the list…"));
  try {
    const found = await read(signal, onProgress);
    if (signal.aborted) return;
    running = null;
    say("");
    await take(found);
  } catch (error) {
    if (signal.aborted) return;
    running = null;
    const again = () => loadWith(source, take, read);
    if (error instanceof DataError) complain(error.message, error.remedy(again));
    else if (error instanceof ListError) complain(error.message, error.mayPass ? again : undefined);
    else throw error;
  }
}
