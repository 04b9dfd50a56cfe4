// Reads a public list from VNDB's API.

import { titleIdIn } from "../core/addresses.js";
import { _, ngettext, number } from "../core/i18n.js";
import { listOf } from "./list.js";
import { ListError } from "./list-error.js";

/** @import { VndbEntry } from "./list.js" */

const API = "https://api.vndb.org/kana";
const TIMEOUT_MS = 20_000;
const PAGE_SIZE = 100;
// VNDB allows 200 requests in five minutes.
const MAX_PAGES = 150;
const TOO_MANY_REQUESTS = 429;

/** The pages of a list whose reading broke off, so that the next try goes on from there.
 * @type {{userId: string, pages: VndbEntry[][]} | null} */
let unfinished = null;

export function forgetUnfinished() {
  unfinished = null;
}

const unreadable = () =>
  new ListError(_("VNDB's answer could not be understood. Try again later, or use your export."), true);

/** @param {string} path @param {AbortSignal} signal @param {object} [body] @returns {Promise<any>} */
async function ask(path, signal, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  // Safari 17.0 lacks AbortSignal.any, which would join the two reasons to stop.
  const request = new AbortController();
  for (const reason of [signal, AbortSignal.timeout(TIMEOUT_MS)])
    reason.addEventListener("abort", () => request.abort());
  signal.throwIfAborted();
  const reply = await fetch(API + path, { ...post, signal: request.signal, referrerPolicy: "no-referrer" }).catch(
    () => {
      // A refusal that lacks CORS headers looks just like a failure of the network.
      throw new ListError(
        _("VNDB could not be reached. Check your connection; if it is fine, VNDB may be limiting requests."),
        true,
      );
    },
  );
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
  return { id, vote, labels: result.labels.map((/** @type {any} */ label) => label?.id) };
}

/** The whole list or an error, never a part.
 * @param {string} name @param {AbortSignal} signal @param {(count: number) => void} onProgress */
export async function listOfUser(name, signal, onProgress) {
  const [user] = Object.values(await ask(`/user?q=${encodeURIComponent(name)}`, signal));
  if (user === null) throw new ListError(_("VNDB has no user named %(name)s.", { name }));
  if (typeof user?.id !== "string" || typeof user.username !== "string") throw unreadable();

  const pages = unfinished && unfinished.userId === user.id ? unfinished.pages : [];
  unfinished = { userId: user.id, pages };
  try {
    while (await addPage(user.id, pages, signal)) onProgress(pages.flat().length);
  } catch (error) {
    if (error instanceof ListError && error.mayPass && pages.length) {
      const kept = ngettext(
        "The %(n)s title read so far is kept for the next try.",
        "The %(n)s titles read so far are kept for the next try.",
        pages.flat().length,
      );
      error.message = `${error.message} ${kept}`;
    }
    throw error;
  }
  unfinished = null;
  if (!pages.flat().length) {
    throw new ListError(
      _("The list of %(name)s is private or empty. An export works for private lists too.", { name: user.username }),
    );
  }
  return listOf(user.username, pages.flat(), user.username);
}

/** Returns whether there are more pages. @param {string} user @param {VndbEntry[][]} pages @param {AbortSignal} signal */
async function addPage(user, pages, signal) {
  if (pages.length >= MAX_PAGES) {
    throw new ListError(
      _("This list has over %(limit)s entries, too many to fetch. Use your export.", {
        limit: number(MAX_PAGES * PAGE_SIZE),
      }),
    );
  }
  const reply = await ask("/ulist", signal, {
    user,
    fields: "vote,labels.id",
    sort: "id",
    results: PAGE_SIZE,
    page: pages.length + 1,
  });
  if (!Array.isArray(reply.results) || typeof reply.more !== "boolean") throw unreadable();
  pages.push(reply.results.map(entryOf));
  return reply.more;
}
