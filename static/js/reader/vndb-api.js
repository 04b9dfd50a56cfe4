// Reads a public list from VNDB's API.

import { titleCode, titleIdIn } from "../core/addresses.js";
import { _, ngettext, number } from "../core/i18n.js";
import { ListError, withTimeout } from "./list-error.js";
import { entriesOf } from "./vndb-entries.js";

/** @import { VndbEntry } from "./vndb-entries.js" */

const API = "https://api.vndb.org/kana";
const TIMEOUT_MS = 20_000;
const PAGE_SIZE = 100;
// VNDB allows 200 requests in five minutes.
const MAX_ENTRIES = 150 * PAGE_SIZE;
const TOO_MANY_REQUESTS = 429;

/** The start of a list whose reading broke off, so that the next try goes on from there.
 * @type {{userId: string, entries: VndbEntry[]} | null} */
let unfinished = null;

export function forgetUnfinished() {
  unfinished = null;
}

const unreadable = () =>
  new ListError(_("VNDB's answer could not be understood. Try again later, or use your export."), true);

/** @param {string} path @param {AbortSignal} signal @param {object} [body] @returns {Promise<any>} */
async function ask(path, signal, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(API + path, {
    ...post,
    signal: withTimeout(signal, TIMEOUT_MS),
    referrerPolicy: "no-referrer",
  }).catch(() => {
    // A refusal that lacks CORS headers looks just like a failure of the network.
    throw new ListError(
      _("VNDB could not be reached. Check your connection; if it is fine, VNDB may be limiting requests."),
      true,
    );
  });
  if (reply.status === TOO_MANY_REQUESTS)
    throw new ListError(_("VNDB is limiting requests. Try again in five minutes, or use your export."), true);
  if (!reply.ok)
    throw new ListError(_("VNDB answered with error %(status)s. Try again later.", { status: reply.status }), true);
  const answer = await reply.json().catch(() => null);
  if (!answer || typeof answer !== "object" || Array.isArray(answer)) throw unreadable();
  return answer;
}

/** @param {any} result @returns {VndbEntry} */
function entryOf(result) {
  const id = titleIdIn(String(result?.id));
  const vote = result?.vote ?? null;
  const isVote = vote === null || (typeof vote === "number" && vote >= 10 && vote <= 100);
  if (!id || !isVote || !Array.isArray(result.labels)) throw unreadable();
  const labels = result.labels.map((/** @type {any} */ label) => label?.id);
  const finished = typeof result.finished === "string" ? result.finished : undefined;
  const voted = typeof result.voted === "number" ? new Date(1000 * result.voted).toJSON() : undefined;
  return { id, vote, labels, finished, voted };
}

/** The whole list or an error, never a part.
 * @param {string} name @param {AbortSignal} signal @param {(count: number) => void} onProgress */
export async function listOfUser(name, signal, onProgress) {
  const [user] = Object.values(await ask(`/user?q=${encodeURIComponent(name)}`, signal));
  if (user === null) throw new ListError(_("VNDB has no user named %(name)s.", { name }));
  if (user?.username === null) throw new ListError(_("The VNDB account %(name)s has been deleted.", { name }));
  if (typeof user?.id !== "string" || typeof user.username !== "string") throw unreadable();

  const entries = unfinished && unfinished.userId === user.id ? unfinished.entries : [];
  unfinished = { userId: user.id, entries };
  try {
    while (await addPage(user.id, entries, signal)) onProgress(entries.length);
  } catch (error) {
    if (error instanceof ListError && error.mayPass && entries.length) {
      const kept = ngettext(
        "The %(n)s title read so far is kept for the next try.",
        "The %(n)s titles read so far are kept for the next try.",
        entries.length,
      );
      error.message = `${error.message} ${kept}`;
    }
    throw error;
  }
  unfinished = null;
  if (!entries.length) {
    throw new ListError(
      _("The list of %(name)s is private or empty. An export works for private lists too.", { name: user.username }),
    );
  }
  return { source: user.username, user: user.username, account: user.id, entries: entriesOf(entries) };
}

/** Asks for what follows the last id. Pages by number would shift if the list changed meanwhile, and cost VNDB more.
 * Returns whether there is more. @param {string} user @param {VndbEntry[]} entries @param {AbortSignal} signal */
async function addPage(user, entries, signal) {
  if (entries.length >= MAX_ENTRIES) {
    throw new ListError(
      _("This list has over %(limit)s entries, too many to fetch. Use your export.", { limit: number(MAX_ENTRIES) }),
    );
  }
  const lastId = entries.at(-1)?.id ?? 0;
  const reply = await ask("/ulist", signal, {
    user,
    fields: "vote,voted,finished,labels.id",
    filters: lastId ? ["id", ">", titleCode(lastId)] : undefined,
    sort: "id",
    results: PAGE_SIZE,
  });
  if (!Array.isArray(reply.results) || typeof reply.more !== "boolean") throw unreadable();
  /** @type {VndbEntry[]} */
  const page = reply.results.map(entryOf);
  // A page that gets no further would be asked for again without end.
  if (page.some(({ id }) => id <= lastId) || (reply.more && !page.length)) throw unreadable();
  signal.throwIfAborted();
  entries.push(...page);
  return reply.more;
}
