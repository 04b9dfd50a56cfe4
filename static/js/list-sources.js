// Reads a reader's list from VNDB's API or from its XML export. Both give `{source, entries: [{id, vote, labels}]}`.

import { _, number } from "./i18n.js";

const API = "https://api.vndb.org/kana";
const TIMEOUT_MS = 20_000;
const PAGE_SIZE = 100;
// VNDB allows 200 requests in five minutes.
const MAX_PAGES = 150;
const MAX_FILE_MB = 20;

/** Its message is for the reader. */
export class ListError extends Error {}

async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let reply;
  try {
    reply = await fetch(API + path, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS), referrerPolicy: "no-referrer" });
    if (reply.ok) return await reply.json();
  } catch {
    // A refusal that lacks CORS headers looks just like a failure of the network.
    throw new ListError(_("VNDB could not be reached, so nothing was loaded. Check your connection; if it is fine, VNDB may be limiting requests."));
  }
  if (reply.status === 429) throw new ListError(_("VNDB is limiting requests, so nothing was loaded. Try again in five minutes, or use your export."));
  throw new ListError(_("VNDB answered with error %(status)s, so nothing was loaded. Try again later.", { status: reply.status }));
}

/** The whole list or an error, never a part. `onProgress` gets the number of entries so far. */
export async function listOfUser(name, onProgress) {
  const [user] = Object.values(await ask(`/user?q=${encodeURIComponent(name)}`));
  if (!user) throw new ListError(_("VNDB has no user named %(name)s.", { name }));
  const entries = [];
  for (let page = 1, more = true; more; page++) {
    if (page > MAX_PAGES) throw new ListError(_("This list has over %(limit)s entries, too many to fetch. Use your export.", { limit: number(MAX_PAGES * PAGE_SIZE) }));
    const reply = await ask("/ulist", { user: user.id, fields: "vote,labels.id", sort: "id", results: PAGE_SIZE, page });
    entries.push(...reply.results.map(({ id, vote, labels }) => ({ id: Number(id.slice(1)), vote, labels: labels.map((label) => label.id) })));
    more = reply.more;
    onProgress(entries.length);
  }
  if (!entries.length) throw new ListError(_("The list of %(name)s is private or empty. An export works for private lists too.", { name: user.username }));
  return { source: user.username, entries };
}

export async function listInExport(file) {
  if (file.size > MAX_FILE_MB * 1e6) throw new ListError(_("This file is larger than the limit of %(limit)s MB.", { limit: MAX_FILE_MB }));
  const text = await file.text().catch(() => "");
  const xml = new DOMParser().parseFromString(text.trimStart(), "application/xml");
  if (!xml.querySelector("vndb-export") || xml.querySelector("parsererror")) {
    throw new ListError(_("This file is not a whole VNDB list export in UTF-8. Export your list again, and use that XML file as it is."));
  }
  // `vn` elements also stand under length votes and reviews, and a release has children of the same names.
  const entries = [...xml.querySelectorAll("vndb-export > vns > vn")].map((vn) => {
    const id = Number(vn.getAttribute("id")?.match(/^v?(\d+)$/i)?.[1]);
    const written = vn.querySelector(":scope > vote")?.textContent.trim();
    const vote = written ? Math.round(Number(written) * 10) : null;
    if (!id || !(vote === null || (vote >= 10 && vote <= 100))) {
      throw new ListError(_("The export's entry %(id)s has a malformed id or vote, so nothing was loaded.", { id: vn.getAttribute("id") }));
    }
    return { id, vote, labels: [...vn.querySelectorAll(":scope > label")].map((label) => Number(label.getAttribute("id"))) };
  });
  if (!entries.length) throw new ListError(_("The list in this export is empty."));
  return { source: xml.querySelector("vndb-export > user > name")?.textContent || file.name, entries };
}
