// Loads one list at a time. A new load ends the one before, which then has nothing more to say.

import { _, ngettext } from "../core/i18n.js";
import { complain, say } from "../core/status.js";
import { ListError } from "./list-error.js";
import { listOfUser } from "./vndb-api.js";
import { listInExport } from "./vndb-export.js";

/** @import { List } from "./list.js" */

/** @type {{source: string | File, take: unknown, controller: AbortController} | null} */
let running = null;

export const isLoading = () => running !== null;

export function stopLoading() {
  running?.controller.abort();
  running = null;
}

/** @param {string | File} source A user's name, or an export. @param {(list: List) => unknown} take */
export async function loadList(source, take) {
  if (running?.source === source && running.take === take) return;
  stopLoading();
  const controller = new AbortController();
  const { signal } = controller;
  running = { source, take, controller };
  /** @param {number} count */
  const onProgress = (count) => signal.aborted || say(ngettext("%(n)s title so far…", "%(n)s titles so far…", count));
  say(_("Reading the list…"));
  try {
    const list = await (source instanceof File ? listInExport(source) : listOfUser(source, signal, onProgress));
    if (signal.aborted) return;
    running = null;
    await take(list);
  } catch (error) {
    if (signal.aborted) return;
    running = null;
    if (!(error instanceof ListError)) throw error;
    complain(error.message, error.mayPass ? () => loadList(source, take) : undefined);
  }
}
