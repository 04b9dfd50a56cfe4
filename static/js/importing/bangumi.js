// Reads a user's public list of games from Bangumi. It has no VNDB ids, and most of it is not visual novels.

import { bangumiGames } from "../core/addresses.js";
import { _, number } from "../core/i18n.js";
import { ListError, withTimeout } from "../reader/list-error.js";

/** @import { Status } from "../reader/list.js" */
/** @import { Candidate, Identity } from "./identify.js" */
/** @import { Line } from "./paste.js" */
/** @typedef {Line & {names: string[], year: number, isTaggedAsNovel: boolean}} Game */

const PAGE_SIZE = 50;
// Bangumi bans an address for an hour after 3,000 requests in ten minutes.
const MOST_GAMES = 10_000;
const TIMEOUT_MS = 20_000;
const [NOT_FOUND, TOO_MANY_REQUESTS] = [404, 429];
/** @type {Record<number, Status>} */
const STATUSES = { 1: "wishlist", 2: "read", 3: "reading", 4: "stalled", 5: "dropped" };
// Not AVG or ADV, which Bangumi's users also give to action adventures.
const NOVEL_TAG =
  /^(gal|galgame|eroge|vn|visual ?novel|blg(ame)?)$|[视視][觉覺]小[说說]|文字冒[险險]|乙女|ノベル|エロゲ|拔作/i;

/** The name in the address of a profile or a list; any other text without its @. @param {string} text */
export const bangumiUserIn = (text) =>
  text.match(/(?:bgm\.tv|bangumi\.tv|chii\.in)\/(?:user|\w+\/list)\/(\w+)/i)?.[1] ?? text.replace(/^@/, "");

const unreadable = () => new ListError(_("Bangumi's answer could not be understood. Try again later."));

/** @param {string} user @param {number} offset @param {AbortSignal} ended @returns {Promise<{data: any[], total: number}>} */
async function pageOf(user, offset, ended) {
  const options = { signal: withTimeout(ended, TIMEOUT_MS), referrerPolicy: /** @type {const} */ ("no-referrer") };
  const reply = await fetch(bangumiGames(user, PAGE_SIZE, offset), options).catch(() => {
    throw new ListError(_("Bangumi could not be reached. Check your connection and try again."));
  });
  if (reply.status === NOT_FOUND)
    throw new ListError(
      _("Bangumi has no user %(name)s. Use the name or number in your profile's address, not your nickname.", {
        name: user,
      }),
    );
  if (reply.status === TOO_MANY_REQUESTS) throw new ListError(_("Bangumi is limiting requests. Try again in an hour."));
  if (!reply.ok)
    throw new ListError(_("Bangumi answered with error %(status)s. Try again later.", { status: reply.status }));
  const page = await reply.json().catch(() => null);
  if (!Array.isArray(page?.data) || !Number.isInteger(page.total)) throw unreadable();
  return page;
}

/** @param {any} entry @returns {Game} */
function gameOf(entry) {
  const { rate, type, updated_at, subject } = entry ?? {};
  if (!(rate >= 0 && rate <= 10) || !STATUSES[type] || typeof subject?.name !== "string") throw unreadable();
  // Bangumi keeps some names with their & and quotes escaped.
  const names = [subject.name, subject.name_cn || ""].map((name) =>
    String(name)
      .replaceAll("&amp;", "&")
      .replace(/&(quot|lt|gt|#0?39);/g, ""),
  );
  return {
    text: names[0],
    name: names[0],
    names: names.filter(Boolean),
    scores: [rate ? { value: Number(rate), outOf: 10 } : undefined],
    status: STATUSES[type],
    date: String(updated_at).match(/^\d{4}-\d\d-\d\d/)?.[0],
    year: Number.parseInt(subject.date, 10) || 0,
    isTaggedAsNovel:
      Array.isArray(subject.tags) && subject.tags.some((/** @type {any} */ tag) => NOVEL_TAG.test(tag?.name)),
  };
}

/** The whole list or an error, never a part.
 * @param {string} user @param {AbortSignal} signal @param {(count: number) => void} onProgress */
export async function gamesOf(user, signal, onProgress) {
  /** @type {Game[]} */
  const games = [];
  // A page is short where Bangumi has deleted a game, so only the total says where the list ends.
  for (let offset = 0, total = 1; offset < total; offset += PAGE_SIZE) {
    const page = await pageOf(user, offset, signal);
    total = page.total;
    if (total > MOST_GAMES)
      throw new ListError(_("This list has over %(limit)s games, too many to fetch.", { limit: number(MOST_GAMES) }));
    games.push(...page.data.map(gameOf));
    onProgress(games.length);
  }
  if (!games.length) throw new ListError(_("%(name)s has no public games on Bangumi.", { name: user }));
  return games;
}

/** Many an obscure visual novel shares its name with some other game, so a name alone is not enough.
 * @param {Game} game @param {(name: string, year: number) => Identity} lookUp @returns {Candidate | undefined} */
export function sureTitleOf({ names, year, isTaggedAsNovel }, lookUp) {
  const known = names.map((name) => lookUp(name, year)).filter(({ candidates }) => candidates.length);
  const title = known.find(({ certainty }) => certainty === "sure")?.candidates[0];
  if (!title || !known.every(({ candidates }) => candidates.some(({ id }) => id === title.id))) return;
  // A port comes later than the title, but nothing comes earlier.
  const yearsLater = year && title.year ? year - title.year : Number.NaN;
  const isCorroborated = isTaggedAsNovel ? !(yearsLater < -1) : title.hasPage && Math.abs(yearsLater) <= 1;
  return isCorroborated ? title : undefined;
}
